# The first stage of the pretrained Usv, before usv_refine.yaml and usv_polish.yaml. All train on generated water only.
behaviors:
  Usv:
    trainer_type: pond
    max_steps: 12000000
    time_horizon: 32
    summary_freq: 250000
    checkpoint_interval: 2000000
    hyperparameters:
      batch_size: 512
      buffer_size: 8192
      num_epoch: 2
      learning_rate: 7.0e-4
      learning_rate_schedule: linear
      beta: 1.5e-2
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
  # Half the episodes are crowded and half are open-water encounters; half are a ship's and half a boat's.
  layout: &first_or_third
    sampler_type: multirangeuniform
    sampler_parameters: {intervals: [[0, 0.4], [1.6, 2]]}
  vessel: *first_or_third
  # On in a tenth of the episodes. In the others its objections are a penalty, so the policy learns to need it less.
  shield:
    sampler_type: uniform
    sampler_parameters: {min_value: 0, max_value: 0.55}
  obship_count:
    curriculum:
      - name: sparse
        completion_criteria: &early {measure: progress, behavior: Usv, threshold: 0.03}
        value: 5
      - name: crowded
        value:
          sampler_type: uniform
          sampler_parameters: {min_value: 8, max_value: 15}
  encounter_ships:
    curriculum:
      - name: one_type_at_a_time
        completion_criteria: *early
        value: 1
      - name: types_together
        value: 4
  turn_rate_scale:
    sampler_type: uniform
    sampler_parameters: {min_value: 0.5, max_value: 1.25}
  turn_lag_scale:
    sampler_type: uniform
    sampler_parameters: {min_value: 0.8, max_value: 1.6}
  fastest_obship:
    sampler_type: uniform
    sampler_parameters: {min_value: 1.2, max_value: 2.2}
  voyage_share:
    sampler_type: gaussian
    sampler_parameters: {mean: 0.85, st_dev: 0.12}
  # A draw below zero counts as zero, so each of these is absent from half the episodes or more.
  uav_noise_cells: &sometimes
    sampler_type: gaussian
    sampler_parameters: {mean: 0, st_dev: 0.15}
  uav_miss_rate: *sometimes
  current_share: *sometimes
  erratic_share: *sometimes
  lawful_share: *sometimes
  restricted_visibility:
    sampler_type: uniform
    sampler_parameters: {min_value: 0, max_value: 0.52}
  colregs_weight: 1.5
  helm_weight: 0.03
  # Makes a long run beside a ship of equal speed cost more than one large turn to drop astern.
  heading_weight: 0.012
