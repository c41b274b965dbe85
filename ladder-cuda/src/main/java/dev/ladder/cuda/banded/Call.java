package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;

/** A problem with its work space: the findings, and scratch memory that the methods use in turn. */
record Call(Gpu gpu, BandedProblem problem, Methods methods, long findingsAddress, long scratchAddress) {
    Launch launch(Kernel kernel) {
        return problem.launch(gpu, kernel, methods, findingsAddress);
    }
}
