# What `usv_pond` gains from the two settings that ML-Agents' PPO lacks, early on and by the end.
title: POND with ML-Agents' first weights and momentum, and as shipped (44 px chart, 1,400,000 steps)
config: usv_pond
seeds: 5

settings:
  summary_freq: 16384
  evaluation_parameters: {shield: 0} # with it, any policy that steers for the goal arrives

variants:
  as-ml-agents:
    hyperparameters: {momentum: null, orthogonal_init: null}
  shipped: {}

evaluate:
  scenarios: [crowded]
  episodes: 1000

curves: [Environment/Cumulative Reward, Outcome/Arrived]

milestones:
  steps_to_nine_in_ten: {curve: Outcome/Arrived, above: 0.9}
