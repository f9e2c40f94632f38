using System;

namespace MarineAgents
{
    /// <summary>
    /// The REMUS 100 of Prestero (2001), without rotation and with weight equal to buoyancy, as in Shi et al. (2022):
    /// <code>
    /// (m - Xudot) du/dt = Fx + Xuu u|u|
    /// (m - Yvdot) dv/dt = Fy + Yvv v|v| + Yuv u v      and the same for w
    /// </code>
    /// u, v and w are speeds through the water. The thrust limits and the cruising speed are ours.
    /// </summary>
    public sealed class Remus100
    {
        const double M = 30.51; // kg
        const double Xudot = -0.93; // kg
        const double Yvdot = -35.5; // kg; also Zwdot
        const double Xuu = -1.62; // kg/m
        const double Yvv = -131; // kg/m; also Zww
        const double Yuv = -28.6; // kg/m; also Zuw

        Axes current;
        Axes throughWater;
        Axes thrust;
        double thrusterLag;

        /// <summary>With added mass, in kg.</summary>
        public static Axes Mass { get; } = new Axes(M - Xudot, M - Yvdot, M - Yvdot);

        /// <summary>In newtons.</summary>
        public static Axes MaxThrust { get; } = new Axes(20, 50, 50);

        /// <summary>In m/s.</summary>
        public static Axes Cruise { get; } = new Axes(1.5, 0, 0);

        /// <summary>Metres from where the episode began.</summary>
        public Axes Position { get; private set; }

        /// <summary>Over the ground, in m/s.</summary>
        public Axes Velocity => throughWater + current;

        /// <summary>The thrust in newtons that holds a velocity through the water.</summary>
        public static Axes Drag(Axes nu) =>
            new Axes(-Xuu, -Yvv, -Yvv) * nu * nu.Abs + nu.Surge * (new Axes(0, -Yuv, -Yuv) * nu);

        /// <summary>Puts the vehicle at the origin, cruising over the ground, with the thrust of still water.</summary>
        public void Reset(Axes currentMps, double thrusterLagSeconds)
        {
            current = currentMps;
            thrusterLag = thrusterLagSeconds;
            Position = default;
            throughWater = Cruise - current;
            thrust = Drag(Cruise);
        }

        /// <summary>One Runge-Kutta step, with the order held and the thrust at its mean over the step.</summary>
        public void Advance(Axes orderedNewtons, double dt)
        {
            Axes force = orderedNewtons;
            if (thrusterLag > 0)
            {
                double left = Math.Exp(-dt / thrusterLag);
                force += (1 - left) * thrusterLag / dt * (thrust - orderedNewtons);
                thrust = orderedNewtons + left * (thrust - orderedNewtons);
            }

            Axes nu = throughWater;
            Axes k1 = (force - Drag(nu)) / Mass;
            Axes k2 = (force - Drag(nu + dt / 2 * k1)) / Mass;
            Axes k3 = (force - Drag(nu + dt / 2 * k2)) / Mass;
            Axes k4 = (force - Drag(nu + dt * k3)) / Mass;
            Position += dt * Velocity + dt * dt / 6 * (k1 + k2 + k3);
            throughWater += dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
        }
    }
}
