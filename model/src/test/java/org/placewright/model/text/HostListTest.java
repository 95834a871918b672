package org.placewright.model.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostListTest {
    @Test
    void paddingIsPartOfAName() {
        List<String> names = List.of("io01", "io02", "io007", "io008", "io10");
        assertThat(HostList.fold(names)).isEqualTo("io[01-02,10,007-008]");
        assertThat(HostList.expand(HostList.fold(names))).containsExactlyInAnyOrderElementsOf(names);
        assertThat(HostList.expand("k3-[08-11]")).containsExactly("k3-08", "k3-09", "k3-10", "k3-11");
    }

    @Test
    void severalBracketsMultiply() {
        assertThat(HostList.expand("r[1-2]n[9-10]-ib, login"))
                .containsExactly("r1n9-ib", "r1n10-ib", "r2n9-ib", "r2n10-ib", "login");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "n[1-;never closed",
                "n1];has no '['",
                "n[5-1];runs backwards",
                "n[a-c];not a number",
                "n[];not a number",
                "n[1-9999999999];limit",
                "a[1-9999]b[1-9999];limit"
            })
    void aBadListIsRefusedWithItsCause(String list, String cause) {
        assertThatThrownBy(() -> HostList.expand(list))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @Property(seed = "1")
    void foldingLosesNothing(
            @ForAll
                    List<@Chars({'n', '0', '1', '9', '-', '[', ',', ' '}) @StringLength(min = 1, max = 4) String>
                            names) {
        assertThat(HostList.expand(HostList.foldInOrder(names))).isEqualTo(names);
        assertThat(HostList.expand(HostList.fold(names))).containsExactlyInAnyOrderElementsOf(Set.copyOf(names));
    }

    @Test
    void namesSortAsPeopleExpect() {
        assertThat(NaturalOrder.sortedDistinct(List.of("n10", "N3", "n2", "n02", "m", "n2")))
                .containsExactly("m", "n02", "n2", "N3", "n10");
    }
}
