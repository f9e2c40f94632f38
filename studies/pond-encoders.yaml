# The POND paper's Fig. 11 to 14. Its chart is 84 px and its runs are a million steps: for those, remove the two lines
# marked below. `ppo` is the same trainer without RND, which gives stock PPO's loss.
title: POND and PPO with three encoders, on the paper's layout (44 px chart, 200,000 steps)
config: usv_pond_paper
seeds: 5

settings:
  summary_freq: 5000
  max_steps: 200000 # smaller than the paper's
  environment_parameters:
    layout: 1
    chart_pixels: 44 # smaller than the paper's

variants:
  ppo:
    reward_signals: {rnd: null}
  pond: {}

conditions:
  simple:
    network_settings: {vis_encode_type: simple}
  nature_cnn:
    network_settings: {vis_encode_type: nature_cnn}
  resnet:
    network_settings: {vis_encode_type: resnet}

evaluate:
  scenarios: [paper]
  episodes: 20

curves:
  - Environment/Cumulative Reward
  - Outcome/Arrived
  - Losses/Policy Loss
  - Losses/Value Loss
  - Policy/Extrinsic Reward

milestones:
  steps_to_first_arrival: {curve: Outcome/Arrived, above: 0}
  steps_to_convergence: {curve: Outcome/Arrived, above: 0.8, stays: true}

figures: [steps_to_first_arrival, steps_to_convergence, mean_return, final_return, paper.arrival_rate, paper.compliance_rate]
