"""Median days in the pace model, over 7 games each. `make pace` writes this file."""

SEATS = (2, 4, 6, 8)
# By preset, stock and Brisk: the days for each number of seats.
DAYS = {
    ("sevens", "all", False): (3.6, 4.2, 2.5, 5.7),
    ("sevens", "all", True): (1.4, 2.1, 1.7, 3.4),
    ("sevens", "none", False): (1.2, 2.3, 2.5, 3.5),
    ("sevens", "none", True): (0.4, 1.2, 1.7, 1.5),
    ("fives", "all", False): (4.4, 6.9, 9.1, 12.4),
    ("fives", "all", True): (1.6, 3.6, 4.4, 8.1),
    ("fives", "none", False): (1.2, 6.8, 9.1, 9.3),
    ("fives", "none", True): (0.7, 3.5, 4.4, 5.9),
    ("classic", "all", False): (4.5, 8.4, 10.3, 11.8),
    ("classic", "all", True): (1.9, 4.4, 5.0, 8.6),
    ("classic", "none", False): (1.4, 5.5, 10.3, 10.4),
    ("classic", "none", True): (0.5, 3.6, 5.0, 7.0),
    ("pub", "all", False): (4.4, 8.9, 10.3, 12.4),
    ("pub", "all", True): (2.2, 4.0, 6.7, 8.1),
    ("pub", "none", False): (0.7, 7.5, 10.3, 10.2),
    ("pub", "none", True): (0.5, 3.6, 6.7, 7.2),
    ("chance", "all", False): (5.3, 5.2, 3.5, 6.2),
    ("chance", "all", True): (3.2, 3.2, 2.1, 4.0),
    ("chance", "none", False): (1.4, 3.3, 3.5, 4.2),
    ("chance", "none", True): (0.5, 1.9, 2.1, 2.9),
}
