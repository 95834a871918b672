package org.placewright.views.navigation;

import org.placewright.model.text.Words;

/** A page's content, or that of one of its tabs. */
public enum Panel {
    OVERVIEW(Page.OVERVIEW),
    MAP(Page.MAP),
    RACKS(Page.RACKS),
    JOBS(Page.JOBS),
    NODES(Page.NODES),
    HEALTH(Page.NODES),
    FAILING(Page.NODES),
    COMBINE_TAGS(Page.NODES),
    TIMELINE(Page.TIMELINE),
    CHARTS(Page.TIMELINE),
    QUEUES(Page.QUEUES),
    QUEUE_OVERLAP(Page.QUEUES),
    BLOCKS(Page.QUEUES),
    PRIORITY(Page.POLICY),
    ACCOUNTS(Page.POLICY),
    QOS(Page.POLICY),
    PREEMPTION(Page.POLICY),
    LICENCES(Page.POLICY),
    REAL_CLUSTER(Page.CHANGES),
    EVENTS(Page.CHANGES),
    DIFFERENCES(Page.CHANGES),
    HISTORY(Page.CHANGES),
    AUDIT(Page.STUDIES),
    TUNE(Page.STUDIES),
    COMPARE(Page.STUDIES),
    PROBLEMS(Page.PROBLEMS),
    APPLY(Page.APPLY);

    private final Page page;

    Panel(Page page) {
        this.page = page;
    }

    public Page page() {
        return page;
    }

    public String title() {
        return this == QOS ? name() : Words.capitalised(Words.of(this).replace('-', ' '));
    }
}
