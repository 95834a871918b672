package org.placewright.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.value.ObservableValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.Request;
import org.placewright.model.job.WaitCause;
import org.placewright.model.picture.TimelineBars;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.status.JobStory;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.jobs.JobRows;
import org.placewright.views.jobs.StoryModel;
import org.placewright.views.navigation.Panel;
import org.placewright.views.overview.OverviewModel;
import org.placewright.views.policy.PolicyRows;
import org.placewright.views.search.Search;
import org.placewright.views.table.Column;
import org.placewright.views.table.TableData;
import org.placewright.views.watch.TimelineModel;

/** On sixteen nodes of four cores, ann's job has twelve for two hours. Then bob's waits for all, and cat's long one behind it. */
class PageModelsTest {
    private static final long HOUR = 3600;
    private static final ObservableValue<Boolean> SHOWING = new ReadOnlyBooleanWrapper(true);

    private HeadlessWorkspace workspace;
    private WorkspaceModel model;

    @BeforeEach
    void submit(@TempDir Path folder) throws InterruptedException {
        workspace = new HeadlessWorkspace(folder, Sample.CUBE_16);
        model = workspace.model();
        model.modeProperty().set(WorkspaceModel.Mode.SIMULATION);
        submit("ann", 12, 2);
        submit("bob", 16, 1);
        submit("cat", 4, 5);
    }

    private void submit(String user, int nodes, long hours) throws InterruptedException {
        Request request = Request.of(Chunk.nodes(nodes))
                .onWholeNodes()
                .named(user + "-job", user)
                .timed(hours * HOUR, hours * HOUR);
        model.run(open -> open.jobs().submit(request).reason());
        workspace.settle();
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    @Test
    void eachFigureOfTheOverviewLeadsToWhatItCounts() {
        OverviewModel overview = OverviewModel.of(model.snapshot(), model.causes(), true);

        assertThat(overview.cards().get(1).parts())
                .map(OverviewModel.Figure::text)
                .containsExactly("48 used", "16 free", "0 out of use");
        assertThat(overview.notices())
                .map(notice -> notice.headline().text())
                .contains("4 nodes idle in workq while 2 jobs wait");
        assertThat(overview.causes())
                .map(share -> share.label().text() + ": " + usersListedBy(share.count()))
                .containsExactlyInAnyOrder("Resources: [bob]", "Priority: [cat]");
        assertThat(usersListedBy(overview.queues().get(0).running())).containsExactly("ann");
    }

    private List<String> usersListedBy(OverviewModel.Figure figure) {
        figure.open().accept(model);
        assertThat(model.navigation().panelProperty().get()).isEqualTo(Panel.JOBS);
        return JobRows.of(
                        model.snapshot(),
                        model.causes(),
                        model.navigation().jobScopeProperty().get(),
                        JobFilter.parse(""))
                .rows()
                .stream()
                .map(job -> job.request().user())
                .toList();
    }

    @Test
    void theSearchFindsJobsUsersAndNodes() {
        Search search = new Search(model.snapshot());

        assertThat(search.find("2, 3").jobIds()).containsExactlyInAnyOrder(2L, 3L);
        assertThat(search.find("bob-job").jobIds()).containsExactly(2L);
        assertThat(search.find(" cat ")).isEqualTo(new Focus.Users(List.of("cat")));
        assertThat(search.find("n[101-102]")).isInstanceOf(Focus.Query.class);
        assertThat(search.completions("bo")).containsExactly("user:bob");
        assertThatThrownBy(() -> search.find("anne"))
                .hasMessageContainingAll("no job, user, account, queue, node or tag", "'ann'");
        model.select(search.find("user:ann"));
        assertThat(model.highlighted().size()).isEqualTo(12);
    }

    @Test
    void theReplySaysWhatWouldStartTheJobAndNamesNobodyElse() throws InterruptedException {
        StoryModel story = new StoryModel(model, SHOWING);
        model.select(new Search(model.snapshot()).find("3"));
        workspace.settle();

        assertThat(story.reply().orElseThrow())
                .contains("Your job 3", "1 job is ahead of it", "Ask for at most 2h")
                .doesNotContain("bob");
    }

    @Test
    void noChangeIsAdvisedThatIsLaterThanTheStartThatWasTold() {
        Explainer explainer = model.snapshot().explainer();
        JobStory ours = JobStory.of(explainer, model.snapshot().job(3).orElseThrow(), WaitCause.PRIORITY);
        Explanation earlier = new Explanation(
                Explanation.Verdict.LATER,
                List.of(),
                OptionalLong.of(model.snapshot().clock()),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());

        assertThat(ours.changes(explainer)).isNotEmpty();
        assertThat(new JobStory(ours.own(), ours.cause(), "", List.of(), 0, List.of(), "", earlier).changes(explainer))
                .isEmpty();
    }

    @Test
    void waitingJobsAreFoundByTheSchedulersWordsToo() {
        for (String state : List.of("queued", "waiting", "PENDING")) {
            assertThat(model.snapshot().jobs())
                    .filteredOn(JobFilter.parse("state:" + state)::matches)
                    .hasSize(2);
        }
    }

    @Test
    void theTimelineHasRunningJobsToTheirLimitsAndThenThePlan() throws InterruptedException {
        TimelineModel timeline = new TimelineModel(model, SHOWING);
        workspace.settle();

        long now = model.snapshot().clock();
        assertThat(timeline.timelineValue().getValue().orElseThrow().bars().stream()
                        .filter(bar -> bar.to() > now)
                        .map(bar -> List.of(bar.job(), bar.kind(), (bar.from() - now) / HOUR, (bar.to() - now) / HOUR))
                        .distinct())
                .containsExactly(
                        List.of(1L, TimelineBars.Kind.TO_LIMIT, 0L, 2L),
                        List.of(2L, TimelineBars.Kind.PLANNED, 2L, 3L),
                        List.of(3L, TimelineBars.Kind.PLANNED, 3L, 8L));
    }

    @Test
    void theAccountsAreATreeWithEachOnesPartOfItsLevel() throws InterruptedException {
        model.apply(PolicyEdits.set(RuleTable.ASSOCIATIONS, "chem", Map.of("Fairshare", "3")));
        model.apply(PolicyEdits.set(RuleTable.ASSOCIATIONS, "physics", Map.of("Fairshare", "1")));
        model.apply(PolicyEdits.set(RuleTable.ASSOCIATIONS, "chem/ann", Map.of()));
        workspace.settle();

        TableData<PolicyRows.Row> accounts = PolicyRows.of(Panel.ACCOUNTS, model.snapshot());
        Column<PolicyRows.Row> part = accounts.column("Of its level").orElseThrow();
        assertThat(accounts.rows())
                .map(row -> row.title() + " " + part.text().apply(row))
                .containsSubsequence("chem 75%", "user ann 100%", "physics 25%");
    }
}
