# Why RND does or does not help: its weight, and what it sees, where exploration is hardest. The vessel has only the
# paper's small turns, and is paid only by Eq. 13 and 14, so nothing leads it to the goal until it has found it.
title: RND's strength and input, with a reward at the goal alone (44 px chart, 120,000 steps)
config: usv_pond
seeds: 5

settings:
  max_steps: 120000
  summary_freq: 4096
  # Adam and the first weights as in ML-Agents, with which the results were made.
  hyperparameters: {buffer_size: 2048, batch_size: 256, momentum: null, orthogonal_init: null}
  env_settings: {num_areas: 64}
  environment_parameters:
    layout: 1
    order_set: 0
    shield: 0
    colregs_weight: 0
    colregs_kept_weight: 0
    heading_weight: 0
    cross_track_weight: 0
    progress_weight: 0
    helm_weight: 0
    risk_weight: 0
    shield_weight: 0

variants:
  ppo:
    reward_signals: {rnd: null}
  weak: {}
  medium:
    reward_signals: {rnd: {strength: 0.2}}
  strong:
    reward_signals: {rnd: {strength: 1.0}}
  strongest: # makes up for the normaliser, whose scale the first large errors set
    reward_signals: {rnd: {strength: 25}}
  image:
    hyperparameters: {rnd_input: image}
    reward_signals: {rnd: {strength: 0.2}}

evaluate:
  scenarios: [paper]
  episodes: 1 # the layout is fixed

curves: [Outcome/Arrived, Policy/Intrinsic Reward]

milestones:
  steps_to_first_arrival: {curve: Outcome/Arrived, above: 0}
  steps_to_half_arriving: {curve: Outcome/Arrived, above: 0.5}

figures: [steps_to_first_arrival, steps_to_half_arriving, mean_return, final_return, paper.arrival_rate]
