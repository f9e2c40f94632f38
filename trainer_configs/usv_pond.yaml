# POND on crowded water, tuned to train in minutes on a CPU. docs/training.md lists every setting.
behaviors:
  Usv:
    trainer_type: pond
    max_steps: 1400000
    time_horizon: 32
    summary_freq: 50000
    hyperparameters:
      batch_size: 512
      buffer_size: 8192
      num_epoch: 2
      learning_rate: 1.5e-3
      learning_rate_schedule: linear
      beta: 1.0e-2
      epsilon: 0.2
      lambd: 0.9
      shared_critic: true
      max_gradient_norm: 0.5
      momentum: 0.6
      orthogonal_init: true
      extrinsic_weight: 1.5
      intrinsic_weight: 0.8
    network_settings:
      vis_encode_type: simple
      hidden_units: 128
      num_layers: 2
    reward_signals:
      extrinsic:
        gamma: 0.98
      rnd:
        gamma: 0.9
        strength: 0.02
        learning_rate: 3.0e-4
        network_settings:
          hidden_units: 64
          num_layers: 2

env_settings:
  num_areas: 256

environment_parameters:
  chart_pixels: 44
  heading_weight: 0.006
  # On in a tenth of the episodes, and in the exported model. In the others its objections are a penalty: a policy
  # that is always shielded never learns what the masked orders would have done.
  shield:
    sampler_type: uniform
    sampler_parameters: {min_value: 0, max_value: 0.55}
