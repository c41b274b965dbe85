package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Driver;
import java.util.Set;

/**
 * Orders the streams that share buffers. A buffer's <em>owner</em> allocates, copies and frees it; any other stream
 * that is given it is a <em>borrower</em> from then on. Streams wait for one another on the card, never on the host,
 * and streams that share no buffer do not wait at all. Thread-safe.
 */
final class Loans {
    private static final long NO_STREAM = 0;

    private final Driver driver;
    /** Follows every borrower that has closed, whose own stream the caller may since have destroyed. */
    private long retired = NO_STREAM;

    Loans(Driver driver) {
        this.driver = driver;
    }

    /** A new borrower waits for the buffer's allocation and for the copies into it so far. */
    synchronized void lend(DeviceBuffer<?> buffer, Gpu borrower) {
        Set<Gpu> borrowers = buffer.borrowers();
        if (!borrowers.contains(borrower)) {
            driver.follow(borrower.stream(), buffer.gpu().stream());
            borrowers.add(borrower);
            borrowers.removeIf(gpu -> !gpu.isOpen());
        }
    }

    /** Makes the owner wait for the borrowers' work so far. */
    synchronized void ownerFollows(DeviceBuffer<?> buffer) {
        long owner = buffer.gpu().stream();
        for (Gpu borrower : buffer.borrowers()) {
            if (borrower.isOpen()) {
                driver.follow(owner, borrower.stream());
            }
        }
        if (retired != NO_STREAM && !buffer.borrowers().isEmpty()) {
            driver.follow(owner, retired);
        }
    }

    /** Makes the borrowers wait for the owner's work so far. */
    synchronized void borrowersFollow(DeviceBuffer<?> buffer) {
        for (Gpu borrower : buffer.borrowers()) {
            if (borrower.isOpen()) {
                driver.follow(borrower.stream(), buffer.gpu().stream());
            }
        }
    }

    /** Lets later frees and copies wait for a stream's work so far without naming that stream. */
    synchronized void retire(long stream) {
        if (retired == NO_STREAM) {
            retired = driver.createStream();
        }
        driver.follow(retired, stream);
    }

    /** Makes a stream wait for all that have retired. No buffer is lent after this. */
    synchronized void end(long stream) {
        if (retired != NO_STREAM) {
            try {
                driver.follow(stream, retired);
            } finally {
                driver.destroyStream(retired);
            }
        }
    }
}
