package org.placewright.model.text;

/** A request that cannot be met as it stands. The message is for the user: it says why, and what to change. */
public class Refusal extends RuntimeException {
    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
