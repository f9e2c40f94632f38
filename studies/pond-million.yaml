# The POND paper's own run: `usv_pond_paper` as it is shipped. One seed gives no interval; raise `seeds` for one.
title: POND at the paper's settings, on its layout (84 px chart, 1,000,000 steps)
config: usv_pond_paper
seeds: 1

variants:
  pond: {}

evaluate:
  scenarios: [paper]
  episodes: 1 # the layout is fixed

curves:
  - Environment/Cumulative Reward
  - Outcome/Arrived
  - Reward/Colregs
  - Policy/Intrinsic Reward
  - Losses/Policy Loss
  - Losses/Value Loss

milestones:
  steps_to_first_arrival: {curve: Outcome/Arrived, above: 0}
  steps_to_half_arriving: {curve: Outcome/Arrived, above: 0.5}
  steps_to_convergence: {curve: Outcome/Arrived, above: 0.8, stays: true}
