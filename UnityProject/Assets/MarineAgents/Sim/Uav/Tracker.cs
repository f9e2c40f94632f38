using System;

namespace MarineAgents
{
    /// <summary>Estimates each Obship's velocity from its detected positions, by a constant-velocity Kalman filter.</summary>
    public sealed class Tracker
    {
        // In cells and decisions.
        const double Acceleration = 0.02;
        const double UnknownSpeed = 3;
        const double ForgetAfter = 10;

        // A squared innovation this many variances out means a turn, after which the old velocity is worth less.
        const double Surprise = 8;

        Track[] tracks = Array.Empty<Track>();
        ShipState[] ships = Array.Empty<ShipState>();
        int count;
        double accelerationVariance;
        double unknownSpeedVariance;
        double forgetAfterS;

        /// <summary>The estimates as of the last <see cref="Predict"/>, by the index that detections gave. A ship appears at its second.</summary>
        public ReadOnlySpan<ShipState> Ships => ships.AsSpan(0, count);

        public double LengthM(int ship) => tracks[ship].LengthM;

        /// <summary>About one standard deviation of where a ship will be, some time from now.</summary>
        public double DoubtM(int ship, double afterS) => tracks[ship].PositionDoubt + tracks[ship].VelocityDoubt * afterS;

        public void Begin(double cellM, double decisionS)
        {
            Array.Clear(tracks, 0, tracks.Length);
            count = 0;
            accelerationVariance = Square(Acceleration * cellM / decisionS) / decisionS;
            unknownSpeedVariance = Square(UnknownSpeed * cellM / decisionS);
            forgetAfterS = ForgetAfter * decisionS;
        }

        /// <param name="ship">A small index that names the ship from one look to the next.</param>
        /// <param name="timeS">When it was seen.</param>
        /// <param name="position">Where it was seen.</param>
        /// <param name="noiseM">The standard deviation of that position, on each axis.</param>
        /// <param name="lengthM">Its length.</param>
        public void Detect(int ship, double timeS, Vec position, double noiseM, double lengthM)
        {
            if (ship >= tracks.Length)
            {
                Array.Resize(ref tracks, Math.Max(2 * ship, 16));
                Array.Resize(ref ships, tracks.Length);
            }

            count = Math.Max(count, ship + 1);
            ref Track track = ref tracks[ship];
            double elapsed = timeS - track.SeenS;
            if (!track.Alive || elapsed > forgetAfterS)
            {
                track = new Track { Alive = true, SeenS = timeS, Position = position, Pp = Square(noiseM), Vv = unknownSpeedVariance };
            }
            else if (elapsed > 0)
            {
                Correct(ref track, elapsed, position, Square(noiseM));
                track.SeenS = timeS;
                track.HasVelocity = true;
            }

            track.LengthM = lengthM;
            track.PositionDoubt = Math.Sqrt(Math.Max(track.Pp, 0));

            // With exact detections the filter's variance is only its allowance for turns, which is no doubt about now.
            track.VelocityDoubt = noiseM > 0 ? Math.Sqrt(Math.Max(track.Vv, 0)) : 0;
        }

        public void Predict(double timeS)
        {
            for (int ship = 0; ship < count; ship++)
            {
                ref Track track = ref tracks[ship];
                track.Alive &= timeS - track.SeenS <= forgetAfterS;
                ships[ship] = track.Alive && track.HasVelocity ? new ShipState(track.Position + track.Velocity * (timeS - track.SeenS), track.Velocity) : default;
            }
        }

        static double Square(double value) => value * value;

        // Both axes share one covariance: Pp of position, Vv of velocity, Pv between them.
        void Correct(ref Track track, double elapsed, Vec seen, double noiseVariance)
        {
            Vec expected = track.Position + track.Velocity * elapsed;
            Vec innovation = seen - expected;
            double pp = track.Pp + elapsed * (2 * track.Pv + elapsed * track.Vv);
            double pv = track.Pv + elapsed * track.Vv;
            double drift = accelerationVariance * elapsed;
            if (innovation.SquaredLength > Surprise * (pp + drift * Square(elapsed) + noiseVariance))
            {
                drift = innovation.SquaredLength / Square(elapsed) / Surprise;
            }

            // The change of velocity is taken to come at the start of the interval, so exact fixes give the exact run.
            pp += drift * Square(elapsed);
            pv += drift * elapsed;
            double positionGain = pp / (pp + noiseVariance);
            double velocityGain = pv / (pp + noiseVariance);
            track.Position = expected + innovation * positionGain;
            track.Velocity += innovation * velocityGain;
            track.Vv += drift - velocityGain * pv;
            track.Pv = (1 - positionGain) * pv;
            track.Pp = (1 - positionGain) * pp;
        }

        struct Track
        {
            public bool Alive;
            public bool HasVelocity;
            public double SeenS;
            public Vec Position;
            public Vec Velocity;
            public double Pp;
            public double Pv;
            public double Vv;
            public double LengthM;
            public double PositionDoubt;
            public double VelocityDoubt;
        }
    }
}
