module consumer {
    requires dev.ladder;
}
