# The second stage of the pretrained Usv: use with --initialize-from a usv_seaman run. It dwells on what makes long
# detours (several ships at once, slow turning, a ship near the goal), and charges more for each cell sailed.
behaviors:
  Usv:
    trainer_type: pond
    max_steps: 20000000
    time_horizon: 32
    summary_freq: 250000
    checkpoint_interval: 5000000
    hyperparameters:
      batch_size: 1024
      buffer_size: 16384
      num_epoch: 2
      learning_rate: 5.0e-4
      learning_rate_schedule: linear
      beta: 1.0e-2
      epsilon: 0.2
      lambd: 0.95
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
    sampler_parameters: {intervals: [[0, 0.18], [1.55, 2]]}
  vessel:
    sampler_type: multirangeuniform
    sampler_parameters: {intervals: [[0, 0.45], [1.8, 2]]}
  # On in half the episodes, so that the policy learns what its masks will cost.
  shield:
    sampler_type: uniform
    sampler_parameters: {min_value: 0, max_value: 1}
  encounter_ships: 4
  obship_count:
    sampler_type: uniform
    sampler_parameters: {min_value: 8, max_value: 14}
  turn_rate_scale:
    sampler_type: uniform
    sampler_parameters: {min_value: 0.35, max_value: 1.1}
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
  colregs_weight: 2
  voyage_weight: 5
  helm_weight: 0.04
  shield_weight: 0.03
  heading_weight: 0.012
