# The last stage of the pretrained Usv: use with --initialize-from a usv_seaman run. Short voyages and slow turning
# often put a ship between the vessel and a near goal, which the first stage meets too seldom to learn the way back.
behaviors:
  Usv:
    trainer_type: pond
    max_steps: 5000000
    time_horizon: 32
    summary_freq: 250000
    checkpoint_interval: 5000000
    hyperparameters:
      batch_size: 1024
      buffer_size: 8192
      num_epoch: 2
      learning_rate: 4.0e-4
      learning_rate_schedule: linear
      beta: 5.0e-3
      epsilon: 0.2
      lambd: 0.92
      shared_critic: true
      max_gradient_norm: 0.5
    network_settings:
      vis_encode_type: nature_cnn
      hidden_units: 192
      num_layers: 2
    reward_signals:
      extrinsic:
        gamma: 0.99
      rnd:
        gamma: 0.9
        strength: 0.01
        learning_rate: 3.0e-4
        network_settings:
          hidden_units: 32
          num_layers: 1

env_settings:
  num_areas: 256

environment_parameters:
  layout:
    sampler_type: multirangeuniform
    sampler_parameters: {intervals: [[0, 0.25], [1.55, 2]]}
  vessel:
    sampler_type: multirangeuniform
    sampler_parameters: {intervals: [[0, 0.4], [1.6, 2]]}
  shield:
    sampler_type: uniform
    sampler_parameters: {min_value: 0, max_value: 0.6}
  obship_count:
    sampler_type: uniform
    sampler_parameters: {min_value: 8, max_value: 14}
  turn_rate_scale:
    sampler_type: uniform
    sampler_parameters: {min_value: 0.4, max_value: 1.1}
  turn_lag_scale:
    sampler_type: uniform
    sampler_parameters: {min_value: 0.8, max_value: 1.9}
  slowest_obship: 0.2
  fastest_obship:
    sampler_type: uniform
    sampler_parameters: {min_value: 1.2, max_value: 2.2}
  voyage_share:
    sampler_type: uniform
    sampler_parameters: {min_value: 0.5, max_value: 0.9}
  # A draw below zero counts as zero.
  uav_noise_cells: &sometimes
    sampler_type: gaussian
    sampler_parameters: {mean: 0, st_dev: 0.12}
  uav_miss_rate: *sometimes
  current_share: *sometimes
  erratic_share: *sometimes
  lawful_share: *sometimes
  restricted_visibility:
    sampler_type: uniform
    sampler_parameters: {min_value: 0, max_value: 0.52}
  colregs_weight: 1.5
  voyage_weight: 2
  helm_weight: 0.02
  heading_weight: 0.012
