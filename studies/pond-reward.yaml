# What the reward's terms do. The shield is off throughout, since it would keep the rules whatever the reward paid.
# Returns under different rewards cannot be compared, so only outcomes are shown.
title: The reward without its COLREGs term, and with Eq. 16 and 17 as printed (44 px chart, 500,000 steps, no shield)
config: usv_pond
seeds: 5

settings:
  max_steps: 500000
  summary_freq: 20000
  # Adam and the first weights as in ML-Agents, with which the results were made.
  hyperparameters: {momentum: null, orthogonal_init: null}
  environment_parameters: {layout: 0, chart_pixels: 44, shield: 0}

variants:
  shipped: {}
  no-colregs: # with the two terms of ours that also speak of the rules
    environment_parameters: {colregs_weight: 0, colregs_kept_weight: 0, risk_weight: 0, shield_weight: 0}
  as-printed: # Eq. 16 and 17 pay for the error, at the shipped weights
    environment_parameters: {errors_as_printed: 1}
  as-printed-equal: # and with the paper's terms alone, each at a weight of 1
    environment_parameters:
      errors_as_printed: 1
      voyage_weight: 1
      arrival_weight: 1
      colregs_weight: 1
      colregs_kept_weight: 1
      heading_weight: 1
      cross_track_weight: 1
      progress_weight: 0
      helm_weight: 0
      risk_weight: 0
      shield_weight: 0

evaluate:
  scenarios: [crowded]
  episodes: 300

curves: [Outcome/Arrived]

figures: [crowded.arrival_rate, crowded.collision_rate, crowded.compliance_rate, crowded.path_ratio]
