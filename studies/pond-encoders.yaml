# The POND paper's Fig. 11 to 14, at its Tables 1 to 3. Its chart is 84 px and its runs are a million steps: for those,
# change the lines marked below. `ppo` is the same trainer without RND, which gives stock PPO's loss.
title: POND and PPO with three encoders, on the paper's layout (44 px chart, 60,000 steps; 250,000 if sparse)
config: usv_pond_paper
seeds: 5

settings:
  summary_freq: 2560
  max_steps: 60000 # smaller than the paper's
  environment_parameters:
    layout: 1
    chart_pixels: 44 # smaller than the paper's
    progress_weight: 0.04 # without it too few runs arrive to rank the encoders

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
  sparse: # nature_cnn, with the paper's reward alone
    summary_freq: 10240
    max_steps: 250000 # smaller than the paper's
    environment_parameters: {progress_weight: 0}

evaluate:
  scenarios: [paper]
  episodes: 1 # the layout is fixed

curves:
  - Environment/Cumulative Reward
  - Outcome/Arrived
  - Losses/Policy Loss
  - Losses/Value Loss
  - Policy/Extrinsic Reward

milestones:
  steps_to_first_arrival: {curve: Outcome/Arrived, above: 0}
  steps_to_half_arriving: {curve: Outcome/Arrived, above: 0.5}
  steps_to_convergence: {curve: Outcome/Arrived, above: 0.8, stays: true}

figures:
  - steps_to_first_arrival
  - steps_to_half_arriving
  - steps_to_convergence
  - mean_return
  - final_return
  - paper.arrival_rate
