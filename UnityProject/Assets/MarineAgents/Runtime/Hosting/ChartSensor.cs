using System;
using Unity.MLAgents.Sensors;

namespace MarineAgents.Runtime
{
    /// <summary>
    /// Hands over the chart that the Sim drew: as a PNG to a trainer, as floats to a model. A CameraSensor would give
    /// blank frames in a player without graphics.
    /// </summary>
    sealed class ChartSensor : ISensor, IDisposable
    {
        readonly int pixels;
        readonly byte[] chart;
        readonly ChartTexture texture = new ChartTexture();

        public ChartSensor(int pixels, byte[] chart)
        {
            this.pixels = pixels;
            this.chart = chart;
        }

        public string GetName() => "Chart";

        public ObservationSpec GetObservationSpec() => ObservationSpec.Visual(WorldSpec.ChartChannels, pixels, pixels);

        public CompressionSpec GetCompressionSpec() => new CompressionSpec(SensorCompressionType.PNG);

        public byte[] GetCompressedObservation() => UnityEngine.ImageConversion.EncodeToPNG(texture.Load(chart, pixels));

        public int Write(ObservationWriter writer)
        {
            int next = 0;
            for (int row = 0; row < pixels; row++)
            {
                for (int column = 0; column < pixels; column++)
                {
                    for (int channel = 0; channel < WorldSpec.ChartChannels; channel++)
                    {
                        writer[channel, row, column] = chart[next++] / 255f;
                    }
                }
            }

            return next;
        }

        public void Update()
        {
        }

        public void Reset()
        {
        }

        public void Dispose() => texture.Dispose();
    }
}
