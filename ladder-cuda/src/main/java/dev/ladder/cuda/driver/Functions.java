package dev.ladder.cuda.driver;

/** C functions that return an int and take only integers and pointers, each passed in a 64-bit word. */
public interface Functions {
    int call(String function, long... arguments);
}
