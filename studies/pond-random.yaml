# The POND paper's Fig. 17 and 18: traffic drawn anew for each episode. Exploration should matter most where the reward
# is sparse. `ppo` is the same trainer without RND; `stock-rnd` is ML-Agents' own PPO with its own RND.
title: POND, PPO and stock PPO with RND, on crowded water (44 px chart, 500,000 steps)
config: usv_pond
seeds: 5

settings:
  max_steps: 500000
  summary_freq: 20000
  # Adam and the first weights as in ML-Agents, with which the results were made.
  hyperparameters: {momentum: null, orthogonal_init: null}
  environment_parameters: {layout: 0, chart_pixels: 44}
  evaluation_parameters: {shield: 0} # with it, any policy that steers for the goal arrives

variants:
  ppo:
    reward_signals: {rnd: null}
  pond: {}
  stock-rnd:
    trainer_type: ppo
    hyperparameters: {extrinsic_weight: null, intrinsic_weight: null, max_gradient_norm: null}

conditions:
  progress: {}
  sparse: # only the paper's terms, and no shield
    environment_parameters: {progress_weight: 0, helm_weight: 0, risk_weight: 0, shield_weight: 0, shield: 0}

evaluate:
  scenarios: [crowded]
  episodes: 300

curves: [Environment/Cumulative Reward, Outcome/Arrived, Losses/Policy Loss, Losses/Value Loss]

milestones:
  steps_to_half_arriving: {curve: Outcome/Arrived, above: 0.5, stays: true}
