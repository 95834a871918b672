package org.placewright.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.views.table.Column;
import org.placewright.views.table.ColumnFilter;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;
import org.placewright.views.table.TableLines;
import org.placewright.views.table.TableQuery;

class TableLinesTest {
    private record Task(String id, String user, OptionalLong cores) {}

    private static final RowKind<Task> KIND = RowKind.<Task>of("job", Task::id)
            .folding(task -> task.id.contains("_") ? task.id.substring(0, task.id.indexOf('_')) : "", task -> 1);
    private static final List<Column<Task>> COLUMNS = List.of(
            Column.of("Id", Task::id),
            Column.of("User", Task::user, Column.Trait.GROUPS),
            Column.count("Cores", Task::cores, Column.Trait.SUMS));
    private static final List<Task> TASKS = List.of(
            new Task("9", "ann", OptionalLong.of(2_048)),
            new Task("10", "=bob", OptionalLong.empty()),
            new Task("11_1", "cat", OptionalLong.of(4)),
            new Task("11_2", "cat", OptionalLong.of(4)),
            new Task("12", "cat", OptionalLong.of(16)));

    private static TableLines<Task> of(TableQuery query) {
        return new TableLines<>(KIND, new TableData<>(TASKS, COLUMNS), COLUMNS, query);
    }

    private static List<String> texts(TableLines<Task> table) {
        return table.lines().stream()
                .map(line -> COLUMNS.stream().map(line::text).collect(Collectors.joining("|")))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "Cores, >= 16, 9 12",
        "Cores, 4, 11_1 11_2",
        "Cores, '2,048', 9",
        "Cores, !<16, 9 10 12",
        "Cores, >, 9 10 11_1 11_2 12",
        "User, A, 9 11_1 11_2 12",
        "User, !cat, 9 10"
    })
    void aFilterComparesFiguresAndSearchesTexts(String column, String typed, String ids) {
        assertThat(of(TableQuery.PLAIN.filtered(column, new ColumnFilter(typed, Set.of())))
                        .rows())
                .map(Task::id)
                .containsExactly(ids.split(" ", -1));
    }

    @Test
    void aComparisonWithWhatIsNoFigureIsRefused() {
        assertThatThrownBy(() -> of(TableQuery.PLAIN.filtered("Cores", new ColumnFilter("> many", Set.of()))))
                .hasMessageContaining("'many' is not a number");
    }

    @Test
    void whatIsNotKnownSortsLastEitherWay() {
        assertThat(of(TableQuery.PLAIN.sorted(List.of(new TableQuery.Sort("Cores", true))))
                        .rows())
                .map(Task::id)
                .containsExactly("11_1", "11_2", "12", "9", "10");
        assertThat(of(TableQuery.PLAIN.sorted(List.of(new TableQuery.Sort("Cores", false))))
                        .rows())
                .map(Task::id)
                .containsExactly("9", "12", "11_1", "11_2", "10");
    }

    @Test
    void anArrayIsOneLineUntilItIsUnfolded() {
        TableLines<Task> folded = of(TableQuery.PLAIN);

        assertThat(texts(folded)).hasSize(4).element(2).asString().endsWith("(2)|cat|8");
        assertThat(folded.indexOf("11_2")).isEqualTo(2);
        assertThat(folded.countText()).isEqualTo("5 jobs");
        assertThat(of(TableQuery.PLAIN.toggling(folded.lines().get(2).key())).indexOf("11_2"))
                .isEqualTo(4);
    }

    @Test
    void theLargestGroupComesFirstWithItsSums() {
        TableLines<Task> byUser = of(TableQuery.PLAIN.grouped("User"));

        assertThat(texts(byUser))
                .hasSize(3)
                .first()
                .asString()
                .startsWith("cat (3)")
                .endsWith("|24");
        assertThat(byUser.lines().get(0).rows()).isEqualTo(TASKS.subList(2, 5));
    }

    @Test
    void whatLeavesForASpreadsheetHasBareFiguresAndNoFormula() {
        TableLines<Task> all = of(TableQuery.PLAIN);

        assertThat(all.csv().lines())
                .hasSize(6)
                .startsWith("Id,User,Cores", "9,ann,2048")
                .noneMatch(line -> line.contains(",=bob"));
        assertThat(all.tabbed(TASKS.subList(1, 2))).contains("10\t'=bob");
    }
}
