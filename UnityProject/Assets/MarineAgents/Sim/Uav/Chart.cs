using System;

namespace MarineAgents
{
    /// <summary>
    /// The UAV's gridded chart, course up, with own ship 30% from the bottom. Hazards are red; own ship, its waypoint
    /// and the line between them are blue. As on some radars, each Obship has a predicted area of danger: the water that
    /// own ship, sailing straight there, would reach within the safe distance of it. The area, the ship's vector and a
    /// reef's berth are green, with red in them when the ship is ours to avoid and blue when we stand on.
    /// </summary>
    public sealed class Chart
    {
        const double OwnShipFromTop = 0.7;
        const double VectorDecisions = 12;
        const double VectorFadesTo = 0.3;
        const double ReefBerthCells = 1.2;
        const double LeastRadiusCells = 0.8;

        static readonly Colour Hazard = new Colour(255, 0, 0);
        static readonly Colour Obship = new Colour(255, 96, 0);
        static readonly Colour Ours = new Colour(0, 0, 255);
        static readonly Colour NoEncounter = new Colour(0, 220, 0);
        static readonly Colour OneSideOnly = new Colour(150, 220, 0);
        static readonly Colour EitherSide = new Colour(60, 220, 0);
        static readonly Colour StandingOn = new Colour(0, 70, 170);
        static readonly Colour Released = new Colour(60, 220, 130);

        readonly int side;
        readonly double pixelsPerCell;
        readonly Vec origin;
        readonly DangerAreas dangerAreas;

        public Chart(int pixels, double viewCells)
        {
            side = pixels;
            pixelsPerCell = pixels / viewCells;
            origin = new Vec(OwnShipFromTop * side - 0.5, 0.5 * side - 0.5);
            dangerAreas = new DangerAreas(side, origin);
        }

        public void Draw(Navigator navigator, Span<byte> pixels)
        {
            var canvas = new Canvas(pixels, side);
            ShipState own = navigator.Own;
            double scale = pixelsPerCell / navigator.CellM;
            Vec ahead = Vec.Toward(own.CourseDeg);

            // On the canvas, North is the row and East the column.
            Vec Turned(Vec offset) => new Vec(-ahead.Dot(offset), ahead.Cross(offset));
            Vec Place(Vec position) => origin + Turned(position - own.Position) * scale;
            double Radius(double metres) => Math.Max(metres * scale, LeastRadiusCells * pixelsPerCell);

            foreach (Reef reef in navigator.Hazards)
            {
                if (reef.IsShore)
                {
                    canvas.ThickLine(Place(reef.From), Place(reef.To), NoEncounter);
                    canvas.Line(Place(reef.From), Place(reef.To), Hazard, 1);
                }
                else
                {
                    canvas.Ring(Place(reef.From), Radius(reef.RadiusM), Hazard, (navigator.LengthM / 2 + ReefBerthCells * navigator.CellM) * scale, NoEncounter);
                }
            }

            ReadOnlySpan<ShipState> ships = navigator.Tracker.Ships;
            double ownSpeed = own.Velocity.Length;
            for (int ship = 0; ship < ships.Length; ship++)
            {
                if (ships[ship].Present)
                {
                    Colour colour = ColourOf(navigator.Encounters, ship);
                    Vec place = Place(ships[ship].Position);
                    Vec velocity = Turned(ships[ship].Velocity);
                    dangerAreas.Draw(canvas, place, velocity / ownSpeed, navigator.SafeDistanceM * scale, colour);
                    canvas.Line(place, place + velocity * (VectorDecisions * navigator.DecisionS * scale), colour, VectorFadesTo);
                    canvas.Disc(place, Radius(navigator.Tracker.LengthM(ship) / 2), Obship);
                }
            }

            Vec waypoint = Place(navigator.Passage.Waypoint);
            canvas.Line(origin, waypoint, Ours, 1);
            canvas.Disc(waypoint, 1.5 * pixelsPerCell, Ours);
            canvas.Disc(origin, Radius(navigator.LengthM / 2), Ours);
        }

        static Colour ColourOf(EncounterLog encounters, int ship)
        {
            if (!encounters.IsOpen(ship))
            {
                return NoEncounter;
            }

            ref readonly Encounter encounter = ref encounters.With(ship);
            return encounter.MustHold ? StandingOn
                : encounter.Duties.Has(Duty.StandOn) ? Released
                : encounter.Duties == Duty.None ? EitherSide
                : OneSideOnly;
        }
    }
}
