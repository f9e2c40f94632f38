using System;

namespace MarineAgents
{
    /// <summary>
    /// The UAV's gridded chart, course up, with own ship 30% from the bottom. Hazards are red, and own ship and its
    /// waypoint blue. Each Obship's motion relative to us runs ahead of it as a fading green trail, which has red in it
    /// when the ship is ours to avoid and blue in it while we must stand on.
    /// </summary>
    public sealed class Chart
    {
        const double OwnShipFromTop = 0.7;
        const double TrailDecisions = 24;
        const double TrailFadesTo = 0.25;
        const double LeastRadiusCells = 0.8;

        static readonly Colour Hazard = new Colour(255, 0, 0);
        static readonly Colour Ours = new Colour(0, 0, 255);
        static readonly Colour Obship = new Colour(255, 96, 0);
        static readonly Colour PlainTrail = new Colour(0, 255, 0);
        static readonly Colour HeadOnOrCrossingTrail = new Colour(200, 255, 0);
        static readonly Colour EitherSideTrail = new Colour(100, 255, 0);
        static readonly Colour StandOnTrail = new Colour(0, 255, 255);
        static readonly Colour ReleasedTrail = new Colour(150, 255, 150);

        readonly int side;
        readonly double pixelsPerCell;

        public Chart(int pixels, double viewCells)
        {
            side = pixels;
            pixelsPerCell = pixels / viewCells;
        }

        public void Draw(Navigator navigator, Span<byte> pixels)
        {
            var canvas = new Canvas(pixels, side);
            ShipState own = navigator.Own;
            double scale = pixelsPerCell / navigator.CellM;
            Vec ahead = Vec.Toward(own.CourseDeg) * scale;
            var origin = new Vec(OwnShipFromTop * side - 0.5, 0.5 * side - 0.5);

            // On the canvas, North is the row and East the column.
            Vec Turned(Vec offset) => new Vec(-ahead.Dot(offset), ahead.Cross(offset));
            Vec Place(Vec position) => origin + Turned(position - own.Position);
            double Radius(double metres) => Math.Max(metres * scale, LeastRadiusCells * pixelsPerCell);

            foreach (Reef reef in navigator.Hazards)
            {
                if (reef.IsShore)
                {
                    canvas.Line(Place(reef.From), Place(reef.To), Hazard, 1);
                }
                else
                {
                    canvas.Disc(Place(reef.From), Radius(reef.RadiusM), Hazard);
                }
            }

            ReadOnlySpan<ShipState> ships = navigator.Tracker.Ships;
            for (int ship = 0; ship < ships.Length; ship++)
            {
                if (ships[ship].Present)
                {
                    Vec place = Place(ships[ship].Position);
                    Vec run = Turned((ships[ship].Velocity - own.Velocity) * (TrailDecisions * navigator.DecisionS));
                    canvas.Line(place, place + run, TrailColour(navigator.Encounters, ship), TrailFadesTo);
                    canvas.Disc(place, Radius(navigator.Tracker.LengthM(ship) / 2), Obship);
                }
            }

            canvas.Disc(Place(navigator.Passage.Waypoint), 1.5 * pixelsPerCell, Ours);
            canvas.Disc(origin, Radius(navigator.LengthM / 2), Ours);
        }

        static Colour TrailColour(EncounterLog encounters, int ship)
        {
            if (!encounters.IsOpen(ship))
            {
                return PlainTrail;
            }

            ref readonly Encounter encounter = ref encounters.With(ship);
            return encounter.MustHold ? StandOnTrail
                : encounter.Duties.Has(Duty.StandOn) ? ReleasedTrail
                : encounter.Duties == Duty.None ? EitherSideTrail
                : HeadOnOrCrossingTrail;
        }
    }
}
