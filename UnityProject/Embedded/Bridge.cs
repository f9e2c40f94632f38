using System;

namespace MarineAgents.Embedded
{
    /// <summary>A navigator with no simulated world around it, which Python feeds from a real boat.</summary>
    internal sealed class Bridge
    {
        const int DetectionColumns = 6;

        readonly Navigator navigator;

        public Bridge(Request request)
        {
            Settings settings = request.Settings("Usv");
            Spec = new SurfaceWorld(settings).Spec;
            navigator = new Navigator(settings);
            navigator.Begin(ScenarioParser.Parse(request.Text("scenario")));
        }

        public WorldSpec Spec { get; }

        public double DecisionS => navigator.DecisionS;

        public void Detect(Request request)
        {
            for (Span<double> row = request.Array<double>("detections").All; !row.IsEmpty; row = row[DetectionColumns..])
            {
                navigator.Tracker.Detect((int)row[0], row[1], new Vec(row[2], row[3]), row[4], row[5]);
            }
        }

        public void Observe(Request request)
        {
            Span<double> own = request.Array<double>("own").All;
            navigator.Update(own[0], new Motion
            {
                Position = new Vec(own[1], own[2]),
                HeadingDeg = Angles.Compass(own[3]),
                TurnRateDegPerS = own[4],
                RudderDeg = own[5],
            });
            navigator.Observe(request.Array<byte>("chart").All, request.Array<float>("vector").All, request.Array<byte>("mask").All);
        }

        public double Order(float action) => navigator.Order(action);
    }
}
