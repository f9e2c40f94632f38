namespace MarineAgents
{
    /// <summary>The <c>environment_parameters</c> of the behavior Auv.</summary>
    public static class UnderwaterSettings
    {
        public const int MaxHistorySteps = 16;

        public static readonly SettingTable Table = new SettingTable();

        public static readonly Setting EpisodeSeconds = Table.Real(
            "episode_s", 30, 0.1, 3600, "Length of an episode, in seconds.");

        public static readonly Setting TargetMotion = Table.Whole(
            "target_motion", (int)TargetMotionKind.Random, 0, 4,
            "The target's motion: 0 holds course, 1 a step in sway and heave, 2 circles about its course, 3 weaves, 4 changes at random.");

        public static readonly Setting TargetSpeed = Table.Real(
            "target_speed_mps", 0.3, 0, 2, "The most by which the target's velocity differs from cruise, on each axis.");

        public static readonly Setting TargetPeriod = Table.Real(
            "target_period_s", 15, 1, 3600, "Time for one circle or one weave.");

        public static readonly Setting MotionChangeProbability = Table.Real(
            "motion_change_probability", 0.02, 0, 1, "Chance in each step that a random target takes a new velocity.");

        public static readonly Setting StartOffset = Table.Real(
            "start_offset_m", 1, 0, 100, "The size of a step; otherwise the farthest that the target starts, on each axis.");

        public static readonly Setting NearStartShare = Table.Real(
            "near_start_share", 0, 0, 1, "Share of episodes whose starting offset is shrunk, log-uniformly, by up to 50 times.");

        public static readonly Setting HoldCourseShare = Table.Real(
            "hold_course_share", 0, 0, 1, "Share of episodes in which the target holds course, whatever target_motion says.");

        public static readonly Setting CurrentSpeed = Table.Real(
            "max_current_mps", 0, 0, 2, "Each episode has a steady current, in any direction, of up to this speed. The AUV is not told of it.");

        public static readonly Setting ThrusterLag = Table.Real(
            "thruster_lag_s", 0, 0, 10, "Time constant of the thrusters.");

        public static readonly Setting DelaySteps = Table.Whole(
            "delay_steps", 0, 0, MaxHistorySteps, "Steps of 0.1 s before an action reaches the thrusters.");

        public static readonly Setting PositionNoise = Table.Real(
            "position_noise_m", 0, 0, 10, "Standard deviation of the measured position error, on each axis.");

        public static readonly Setting HistorySteps = Table.Whole(
            "history_steps", 0, 0, MaxHistorySteps, "Past steps whose ordered and measured changes of velocity are observed too.", SettingRole.Fixed);

        public static readonly Setting RewardError = Table.Real(
            "reward_error", 0.1, 0, 100, "Cost in each step of a metre of error, on each axis.");

        public static readonly Setting RewardPrecision = Table.Real(
            "reward_precision", 0.025, 0, 100, "Weight of ln(1 + error / reward_precision_m), which makes the last centimetres count.");

        public static readonly Setting RewardPrecisionScale = Table.Real(
            "reward_precision_m", 0.03, 0.0001, 10, "The error below which the precision cost is steepest.");

        public static readonly Setting RewardEffort = Table.Real(
            "reward_effort", 0.001, 0, 100, "Cost in each step of the squared action.");

        public static readonly Setting PdPositionGain = Table.Real(
            "pd_position_gain", 795, 0, 100000, "The pd pilot's proportional gain, in N/m.");

        public static readonly Setting PdVelocityGain = Table.Real(
            "pd_velocity_gain", 385, 0, 100000, "The pd pilot's derivative gain, in N s/m.");

        public static readonly Setting PdIntegralGain = Table.Real(
            "pd_integral_gain", 0, 0, 100000, "The pd pilot's integral gain, in N/(m s).");
    }
}
