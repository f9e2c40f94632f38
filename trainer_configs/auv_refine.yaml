# A last stage for an auv_aerdpg run: use with --initialize-from. Exploration noise teaches a policy to brake early,
# so this goes on with little of it, and with small steps.
behaviors:
  Auv:
    trainer_type: aerdpg
    hyperparameters:
      replay: adaptive
      batch_size: 128
      buffer_size: 262144
      buffer_init_steps: 100000
      steps_per_update: 32
      learning_rate: 4.0e-4
      actor_learning_rate: 2.0e-4
      learning_rate_schedule: linear
      return_steps: 6
      tau: 0.005
      noise_start: 0.1
      noise_end: 0.08
      observation_scale: 8
      # The vehicle behaves the same with sway and heave both reversed.
      mirror_observations: [1, 2, 4, 5, 7, 8]
      mirror_actions: [1, 2]
    network_settings:
      hidden_units: 64
      num_layers: 2
    reward_signals:
      extrinsic:
        gamma: 0.85
    max_steps: 1920000
    time_horizon: 50
    summary_freq: 128000
    checkpoint_interval: 5000000

env_settings:
  num_areas: 128

# Short episodes from errors of every size: most of a long one is spent already on target.
environment_parameters:
  episode_s: 5
  start_offset_m: 1.3
  near_start_share: 0.5
  hold_course_share: 0.3
  reward_precision: 0.018
