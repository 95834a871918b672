package org.placewright.model.replay;

/** Is told how far long work has come, from 0 to 1. It stops the work by throwing a refusal. */
public interface Progress {
    Progress NONE = share -> {};

    void at(double share);
}
