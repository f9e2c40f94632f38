using Unity.MLAgents.Sensors;

namespace MarineAgents.Runtime
{
    /// <summary>Hands over the world's vector observation.</summary>
    sealed class StateSensor : ISensor
    {
        readonly int size;
        readonly float[] vector;

        public StateSensor(int size, float[] vector)
        {
            this.size = size;
            this.vector = vector;
        }

        public string GetName() => "State";

        public ObservationSpec GetObservationSpec() => ObservationSpec.Vector(size);

        public CompressionSpec GetCompressionSpec() => CompressionSpec.Default();

        public byte[] GetCompressedObservation() => null;

        public int Write(ObservationWriter writer)
        {
            writer.AddList(vector);
            return size;
        }

        public void Update()
        {
        }

        public void Reset()
        {
        }
    }
}
