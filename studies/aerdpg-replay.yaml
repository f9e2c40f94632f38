# The AERDPG paper's three tables, and the speed of learning. The task, the priority rule and the three probabilities
# are our reconstruction. Each policy tracks a target that changes its motion as often as in its training.
title: DDPG, PER-DDPG and AERDPG for three motion-change probabilities
config: auv_aerdpg
seeds: 5

settings:
  summary_freq: 6400 # one episode of 50 steps in each of the 128 worlds

variants:
  ddpg:
    hyperparameters: {replay: uniform}
  per-ddpg:
    hyperparameters: {replay: prioritized}
  aerdpg:
    hyperparameters: {replay: adaptive}

conditions:
  p0.005:
    environment_parameters: {motion_change_probability: 0.005}
    evaluation_parameters: {motion_change_probability: 0.005}
  p0.02:
    environment_parameters: {motion_change_probability: 0.02}
    evaluation_parameters: {motion_change_probability: 0.02}
  p0.08:
    environment_parameters: {motion_change_probability: 0.08}
    evaluation_parameters: {motion_change_probability: 0.08}

evaluate:
  scenarios: [auv-step, auv-track]
  episodes: 100

curves: [Environment/Cumulative Reward, Losses/Value Loss]

milestones:
  steps_to_learn: {curve: Environment/Cumulative Reward, above: -6.5}
  steps_to_converge: {curve: Environment/Cumulative Reward, above: -5.5}

figures:
  - steps_to_learn
  - steps_to_converge
  - mean_return
  - final_return
  - final_return_variance
  - auv-step.adjustment_time_s.sway
  - auv-step.adjustment_time_s.heave
  - auv-step.steady_state_error_m.sway
  - auv-step.steady_state_error_m.heave
  - auv-step.overshoot_m.sway
  - auv-step.overshoot_m.heave
  - auv-track.mean_error_m.sway
  - auv-track.mean_error_m.heave
  - auv-track.error_variance_m2.sway
  - auv-track.error_variance_m2.heave
