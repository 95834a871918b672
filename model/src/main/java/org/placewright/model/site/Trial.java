package org.placewright.model.site;

import java.util.List;
import java.util.Optional;

/**
 * What the real scheduler says of a job that is only tried, and not submitted.
 *
 * @param refusal why it could not place the job on any nodes
 * @param accepted the first of our choices of nodes on which the job starts as soon as it could on any
 */
public record Trial(Optional<String> refusal, Optional<List<String>> accepted) {}
