"""An equilibrium of the play, on points, by discounted counterfactual regret minimisation."""
