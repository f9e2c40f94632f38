namespace MarineAgents
{
    /// <summary>The Usv world's <c>environment_parameters</c>.</summary>
    public static class SurfaceSettings
    {
        public static readonly SettingTable Table = new SettingTable();

        // What a model carries.
        public static readonly Setting ChartPixels = Table.Whole("chart_pixels", 44, 36, 260, "The chart's side. The encoders read all of it at 36 + 8k.", SettingRole.Fixed);
        public static readonly Setting ViewCells = Table.Real("view_cells", 40, 10, 200, "The width of water that the chart shows.", SettingRole.Fixed);
        public static readonly Setting OrderSet = Table.Whole("order_set", 1, 0, 2, "0: five turns up to 15 degrees. 1: a mariner's ten orders. 2: one continuous turn.", SettingRole.Fixed);
        public static readonly Setting MaxOrderDeg = Table.Real("max_order_deg", 60, 1, 180, "The turn that a continuous action of 1 orders.", SettingRole.Fixed);
        public static readonly Setting Shield = Table.Whole("shield", 1, 0, 1, "1 masks discrete orders that lead to danger or a breach of the rules.", SettingRole.Carried);

        // The map and the obstacles. A scenario file replaces this group.
        public static readonly Setting Layout = Table.Whole("layout", 0, 0, 2, "0: crowded. 1: the paper's fixed layout. 2: encounters in open water.");
        public static readonly Setting Vessel = Table.Whole("vessel", 2, 0, 2, "0: the Imazu ship. 1: Otter. 2: Viknes 830.");
        public static readonly Setting SafeDistanceM = Table.Real("safe_distance_m", 0, 0, 100000, "Three cells, which sets the scale. 0 takes the vessel's own.");
        public static readonly Setting MapCells = Table.Real("map_cells", 100, 40, 1000, "The crowded map's side, and Eq. 13's grid size.");
        public static readonly Setting VoyageShare = Table.Real("voyage_share", 0.9, 0.4, 0.9, "The voyage's length, as a share of the map's side.");
        public static readonly Setting ObshipCount = Table.Whole("obship_count", 10, 0, 1000, "Obships on the crowded map.");
        public static readonly Setting CollisionShare = Table.Real("collision_share", 0.5, 0, 1, "The share of them that start on a collision course.");
        public static readonly Setting ReefCount = Table.Whole("reef_count", 10, 0, 1000, "Reefs on the crowded map, as far as they fit with a passage between.");
        public static readonly Setting EncounterShips = Table.Whole("encounter_ships", 3, 1, 20, "The most Obships in an open-water encounter.");
        public static readonly Setting EncounterType = Table.Whole("encounter_type", 0, 0, 5, "In open water. 0: any. 1: HO. 2: CR-GW. 3: CR-SO. 4: OT-GW. 5: OT-SO.");
        public static readonly Setting SlowestObship = Table.Real("slowest_obship", 0.3, 0.05, 0.8, "The least Obship speed, as a multiple of own speed.");
        public static readonly Setting FastestObship = Table.Real("fastest_obship", 1.4, 1.2, 4, "The greatest Obship speed, as a multiple of own speed.");
        public static readonly Setting CurrentShare = Table.Real("current_share", 0, 0, 0.5, "The current's speed as a share of own speed. Its direction is random.");

        // The unknown water.
        public static readonly Setting TurnRateScale = Table.Real("turn_rate_scale", 1, 0.25, 4, "Multiplies the vessel's rate of turn.");
        public static readonly Setting TurnLagScale = Table.Real("turn_lag_scale", 1, 0.25, 4, "Multiplies the vessel's lags.");
        public static readonly Setting ErraticShare = Table.Real("erratic_share", 0, 0, 1, "The chance that an Obship is one that turns without warning.");
        public static readonly Setting LawfulShare = Table.Real("lawful_share", 0, 0, 1, "The chance that any other Obship gives way when it should.");
        public static readonly Setting UavRangeCells = Table.Real("uav_range_cells", 80, 5, 1000, "How far the UAV detects Obships.");
        public static readonly Setting UavNoiseCells = Table.Real("uav_noise_cells", 0, 0, 2, "The standard deviation of a detection's position, on each axis.");
        public static readonly Setting UavMissRate = Table.Real("uav_miss_rate", 0, 0, 0.9, "The chance that one look misses an Obship.");
        public static readonly Setting UavLatency = Table.Whole("uav_latency", 0, 0, Obship.Memory - 1, "How many decisions old a detection is when it arrives.");
        public static readonly Setting RestrictedVisibility = Table.Whole("restricted_visibility", 0, 0, 1, "1: the UAV sees 15 cells, nobody stands on, and a ship to starboard needs a turn to starboard.");
        public static readonly Setting ColregsProfile = Table.Whole("colregs_profile", 0, 0, 2, "Encounter sectors. 0: DNV's. 1: Woerner's and Hagen's. 2: the paper's four.");
        public static readonly Setting Heuristic = Table.Whole("heuristic", 0, 0, 3, "The classical pilot. 0: straight. 1: vo. 2: apf. 3: lookahead.");

        // The reward.
        public static readonly Setting VoyageWeight = Weight("voyage", 1, "Eq. 13: -1 / map_cells a step.");
        public static readonly Setting ArrivalWeight = Weight("arrival", 3, "Eq. 14: +1 on arrival; -1 on collision, grounding or leaving the area.");
        public static readonly Setting ColregsWeight = Weight("colregs", 1, "Eq. 15: -1 once for each encounter that breaks the rules.");
        public static readonly Setting ColregsKeptWeight = Weight("colregs_kept", 0.02, "Eq. 15: +1 once for each that keeps them. A large weight pays for seeking encounters.");
        public static readonly Setting HeadingWeight = Weight("heading", 0.002, "Eq. 16: up to +1 within 15 degrees of the waypoint's bearing, else -1.");
        public static readonly Setting CrossTrackWeight = Weight("cross_track", 0.001, "Eq. 17: up to +1 within 0.4 lengths of the leg, else -1.");
        public static readonly Setting ErrorsAsPrinted = Table.Whole("errors_as_printed", 0, 0, 1, "1 pays Eq. 16 and 17 for the error, as printed. 0 pays for closeness.");
        public static readonly Setting ProgressWeight = Weight("progress", 0.04, "+1 for each cell made good.");
        public static readonly Setting HelmWeight = Weight("helm", 0.02, "-1 for each new course ordered; -2 if it is under 25 degrees while a ship is ours to avoid.");
        public static readonly Setting RiskWeight = Weight("risk", 0.02, "-1 a step for each ship in view that we should be avoiding and are not.");
        public static readonly Setting ShieldWeight = Weight("shield", 0.1, "-1 for an order that the shield would have masked, while it is off.");

        static Setting Weight(string term, double weight, string help) => Table.Real(term + "_weight", weight, 0, 100, help);
    }
}
