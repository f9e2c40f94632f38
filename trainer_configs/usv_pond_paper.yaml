# Tables 1 to 3 of the POND paper. docs/pond.md says how each is read, and what they leave open.
behaviors:
  Usv:
    trainer_type: pond
    max_steps: 1000000
    time_horizon: 5
    summary_freq: 20000
    hyperparameters:
      batch_size: 32
      buffer_size: 256
      num_epoch: 3
      learning_rate: 3.0e-4
      learning_rate_schedule: linear
      beta: 5.0e-3
      beta_schedule: linear
      epsilon: 0.2
      epsilon_schedule: linear
      lambd: 0.95
      shared_critic: true
      extrinsic_weight: 1.5
      intrinsic_weight: 0.8
    network_settings:
      vis_encode_type: nature_cnn
      hidden_units: 256
      num_layers: 3
      normalize: true
    reward_signals:
      extrinsic:
        gamma: 0.99
      rnd:
        gamma: 0.9
        strength: 1.0
        learning_rate: 3.0e-4

env_settings:
  num_areas: 16

environment_parameters:
  chart_pixels: 84
  order_set: 0
  shield: 0
  progress_weight: 0
  helm_weight: 0
  risk_weight: 0
  shield_weight: 0
  # Eq. 13 to 15 as printed. At weight 1, Eq. 16 and 17 would make a collision cheaper than avoiding it.
  arrival_weight: 1
  colregs_weight: 1
  colregs_kept_weight: 1
  colregs_profile: 2
  layout: 1
