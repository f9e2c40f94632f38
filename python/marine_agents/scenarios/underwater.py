"""The AUV's suites, as settings of its world. Each names the `pd` pilot's gains, tuned for it on training seeds."""

STEP_MOTION = 1  # the value of target_motion that makes an episode a step response

SUITES: dict[str, dict[str, float]] = {
    "auv-step": {"target_motion": STEP_MOTION, "episode_s": 10, "pd_position_gain": 2000, "pd_velocity_gain": 480},
    "auv-track": {},
    "auv-disturbed": {
        "max_current_mps": 0.3,
        "thruster_lag_s": 0.2,
        "delay_steps": 1,
        "position_noise_m": 0.01,
        "pd_position_gain": 340,
        "pd_velocity_gain": 265,
        "pd_integral_gain": 40,
    },
}
