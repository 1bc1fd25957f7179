"""Templates, static files and figures: what every page is made with."""
