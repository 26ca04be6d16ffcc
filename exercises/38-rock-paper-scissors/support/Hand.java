public enum Hand {
    ROCK, PAPER, SCISSORS
}
