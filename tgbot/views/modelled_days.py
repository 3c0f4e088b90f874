"""Median days in the pace model, over 50 games each. `make pace` writes this file."""

SEATS = (2, 4, 6, 8)
# By preset, stock and Brisk: the days for each number of seats.
DAYS = {
    ("sevens", "all", False): (3.5, 4.2, 2.8, 5.9),
    ("sevens", "all", True): (1.5, 1.9, 1.7, 3.1),
    ("sevens", "none", False): (0.8, 2.2, 2.8, 3.1),
    ("sevens", "none", True): (0.7, 1.4, 1.7, 2.0),
    ("fives", "all", False): (3.6, 6.8, 8.2, 11.1),
    ("fives", "all", True): (1.5, 3.3, 4.8, 7.3),
    ("fives", "none", False): (1.2, 5.9, 8.2, 9.4),
    ("fives", "none", True): (0.8, 3.0, 4.8, 6.3),
    ("classic", "all", False): (4.1, 7.9, 9.3, 11.9),
    ("classic", "all", True): (1.9, 3.8, 5.0, 7.7),
    ("classic", "none", False): (1.0, 5.8, 9.3, 10.2),
    ("classic", "none", True): (0.8, 3.2, 5.0, 6.1),
    ("pub", "all", False): (4.3, 8.0, 9.4, 13.1),
    ("pub", "all", True): (2.2, 4.0, 5.6, 8.2),
    ("pub", "none", False): (0.9, 6.1, 9.4, 10.2),
    ("pub", "none", True): (0.7, 3.3, 5.6, 7.1),
    ("chance", "all", False): (4.5, 5.0, 3.8, 6.1),
    ("chance", "all", True): (2.7, 2.9, 2.3, 4.0),
    ("chance", "none", False): (1.1, 3.1, 3.8, 3.7),
    ("chance", "none", True): (0.8, 1.9, 2.3, 2.4),
}
