# POND on crowded water, tuned to train in minutes on a CPU. docs/training.md lists every setting.
behaviors:
  Usv:
    trainer_type: pond
    max_steps: 1200000
    time_horizon: 32
    summary_freq: 50000
    hyperparameters:
      batch_size: 256
      buffer_size: 4096
      num_epoch: 2
      learning_rate: 1.0e-3
      learning_rate_schedule: linear
      beta: 5.0e-3
      epsilon: 0.2
      lambd: 0.9
      shared_critic: true
      extrinsic_weight: 1.5
      intrinsic_weight: 0.8
    network_settings:
      vis_encode_type: nature_cnn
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
  num_areas: 128

environment_parameters:
  chart_pixels: 44
