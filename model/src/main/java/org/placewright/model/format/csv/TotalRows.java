package org.placewright.model.format.csv;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells the rows that sum up others: by a label such as {@code Rack 2 Total}, or else by cores that add up. It is given the rows
 * of one table in their order.
 */
final class TotalRows {
    private static final Set<String> ENGLISH = words("total totals subtotal subtotals sub-total sum sums");
    private static final Set<String> SUMS = words("""
            summe gesamt insgesamt gesamtsumme zwischensumme ergebnis gesamtergebnis teilergebnis somme totaux sous-total
            suma totale subtotale somma soma som totaal subtotaal eindtotaal summa totalsumma delsumma yhteensä razem celkem
            součet toplam összesen végösszeg итог итого всего сумма 合計 小計 総計 集計 合计 小计 总计 汇总 합계 소계 총합계 요약""");
    private static final Set<String> COUNTS = words("""
            count counta anzahl gesamtanzahl nombre nb nbval compter cuenta recuento recuentoa conteggio contanumeri
            contavalori contagem contar aantal aantalarg antal liczba niepuste количество 個数 数値の個数 文字列の個数 计数 개수""");
    private static final Set<String> STATISTICS = words("""
            result average avg mean median max maximum min minimum product stddev stddevp stdev stdevp var varp mittelwert
            gesamtmittelwert durchschnitt produkt standardabweichung varianz résultat moyenne médiane produit resultado
            promedio mediana máximo mínimo producto varianza risultato media média prodotto resultaat gemiddelde mediaan
            wynik średnia maks результат среднее максимум минимум 結果 平均 平均值 最大 最小""");
    private static final Set<String> LABELS =
            Stream.of(ENGLISH, SUMS, COUNTS, STATISTICS).flatMap(Set::stream).collect(Collectors.toUnmodifiableSet());
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s:()]+");
    private static final Pattern LIKE_A_HOST = Pattern.compile("[a-z0-9.-]+");

    private long coresOfGroup;
    private long coresOfAll;
    private int rowsOfGroup;
    private boolean hasGroups;

    static boolean isLabel(Cell cell) {
        return says(cell, LABELS);
    }

    boolean isTotal(Row row) {
        String text = row.cell(Column.CORES).text();
        long cores = !text.isEmpty() && text.length() < 10 && text.chars().allMatch(Character::isDigit)
                ? Long.parseLong(text)
                : 0;
        if (isLabelled(row) || addsUp(row, cores)) {
            hasGroups = true;
            coresOfGroup = 0;
            rowsOfGroup = 0;
            return true;
        }
        coresOfGroup += cores;
        coresOfAll += cores;
        rowsOfGroup++;
        return false;
    }

    /** The label stands in the column by which the rows are grouped. A count may then stand in the column of names. */
    private static boolean isLabelled(Row row) {
        List<Cell> keys = row.keys();
        if (keys.stream().noneMatch(key -> key.isFigure() || isLabel(key))) {
            return false;
        }
        boolean nameless =
                keys.stream().anyMatch(key -> key.isNothing() || key.text().equals("0"));
        boolean onlyFigures = row.cells().stream().allMatch(cell -> cell.isFigure() || isLabel(cell));
        return row.cells().stream().anyMatch(cell -> {
            boolean inPlaceOfAName = nameless || keys.contains(cell);
            return (says(cell, ENGLISH) || says(cell, SUMS))
                    ? inPlaceOfAName || onlyFigures
                    : onlyFigures && (says(cell, COUNTS) || (inPlaceOfAName && says(cell, STATISTICS)));
        });
    }

    /** For a row with no label, or one in a language that is not listed. */
    private boolean addsUp(Row row, long cores) {
        Cell name = row.cell(Column.NAME);
        return cores > 0
                && (cores == coresOfGroup || cores == coresOfAll)
                && (rowsOfGroup > 1 || hasGroups)
                && (name.isEmpty() || name.text().contains(" "))
                && row.cells().stream().filter(cell -> !cell.isFigure()).count() <= 1;
    }

    /** In lower case and alone, a word such as {@code max} or {@code soma} is more likely a host's name. */
    private static boolean says(Cell cell, Set<String> words) {
        if (cell.literal() || cell.isEmpty()) {
            return false;
        }
        if (LIKE_A_HOST.matcher(cell.text()).matches()) {
            return ENGLISH.contains(cell.text()) && words.contains(cell.text());
        }
        return BETWEEN_WORDS.splitAsStream(cell.text().toLowerCase(Locale.ROOT)).anyMatch(words::contains);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
