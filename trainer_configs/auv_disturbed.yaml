# AERDPG under an unknown current, thruster lag, delay and position noise, with a short history to infer them from.
behaviors:
  Auv:
    trainer_type: aerdpg
    hyperparameters:
      replay: adaptive
      batch_size: 128
      buffer_size: 262144
      steps_per_update: 32
      learning_rate: 2.0e-3
      actor_learning_rate: 1.0e-3
      learning_rate_schedule: linear
      return_steps: 8
      tau: 0.005
      noise_start: 0.3
      noise_end: 0.2
      observation_scale: 10
      # Every sway and heave part, the history's too.
      mirror_observations: [1, 2, 4, 5, 7, 8, 10, 11, 13, 14, 16, 17, 19, 20, 22, 23, 25, 26]
      mirror_actions: [1, 2]
    network_settings:
      hidden_units: 64
      num_layers: 2
    reward_signals:
      extrinsic:
        gamma: 0.85
    max_steps: 2400000
    time_horizon: 50
    summary_freq: 160000
    checkpoint_interval: 5000000

env_settings:
  num_areas: 128

environment_parameters:
  history_steps: 3
  max_current_mps: 0.3
  thruster_lag_s: 0.2
  delay_steps: 1
  position_noise_m: 0.01
  episode_s: 15
  near_start_share: 0.5
  reward_precision: 0.06
  reward_effort: 0.004
