/** Builds the SQL query that returns the same rows as one page of the Sets page. */
import { t } from "../lib/i18n.js";
import { sql } from "../lib/query-link.js";
import { countLetters, splitLetters } from "../lib/text.js";

/** @import { Index } from "../lib/store.js" */
/** @import { SearchRequest, SearchResponse } from "./worker.js" */

/**
 * The SQL fragments that depend on the type of the column `letters`, a class's sorted letters.
 * @typedef {object} LetterSql
 * @property {string} classWords The relation of the words of each class.
 * @property {string} classKey The letters of a class as text.
 * @property {string} sortedLetters The value of `letters` for the word `w`.
 * @property {string} letterList `letters` as a list.
 * @property {string} letterPosition The one-based position of the letter `x` in the alphabet.
 * @property {string} unusedLetters The letters that no class of a set has.
 * @property {string} classOrder The sort key of a class within its set.
 * @property {(prefix: string) => string} buildPrefixCondition
 */

/**
 * Return fragments in which `letters` is a string, for an alphabet of single characters.
 * @param {string} alphabet
 * @returns {LetterSql}
 */
const createStringSql = (alphabet) => ({
  classWords: "sets_work.class_words",
  classKey: "letters",
  sortedLetters: "array_to_string(list_sort(string_split(w, '')), '')",
  letterList: "string_split(letters, '')",
  letterPosition: sql`strpos(${alphabet}, x)`,
  unusedLetters: sql`translate(${alphabet}, string_agg(letters, ''), '')`,
  classOrder: "members[1]",
  buildPrefixCondition: (prefix) => sql`word ^@ ${prefix}`,
});

/**
 * Return fragments in which `letters` is a list, for an alphabet with multi-character letters.
 * @param {string[]} alphabet
 * @returns {LetterSql}
 */
const createListSql = (alphabet) => ({
  classWords: sql`(
        select
            * exclude (word, letters),
            decode_letters(word) as word,
            decode_letters(stored.letters) as class_key,
            list_sort(split_letters(class_key)) as letters
        from sets_work.class_words as stored
    )`,
  classKey: "class_key",
  sortedLetters: "list_sort(split_letters(w))",
  letterList: "letters",
  letterPosition: sql`list_position(${alphabet}, x)`,
  unusedLetters: sql`join_letters([x for x in ${alphabet} if x not in flatten(groups)])`,
  classOrder: sql`[list_position(${alphabet}, x) for x in split_letters(members[1])]`,
  buildPrefixCondition: (prefix) =>
    sql`split_letters(word)[:${countLetters(prefix)}] = ${splitLetters(prefix)}`,
});

/**
 * @param {SearchRequest} request
 * @param {SearchResponse} response
 * @param {Index} index
 */
export function buildSetsQuery(request, response, index) {
  const shape = index.sets.shapes[request.shapeIndex];
  const letterSql = index.letterTexts
    ? createListSql(index.letterTexts)
    : createStringSql(index.alphabet);
  const wordConditions = request.filter.words.map((word) =>
    response.prefixes.includes(word) ? letterSql.buildPrefixCondition(word) : sql`word = ${word}`,
  );
  const havingClauses = wordConditions.map(
    (condition) => `    and bool_or(true in [${condition} for word in members])\n`,
  );
  const classKeys = shape.isQuickToRead ? undefined : response.classKeys;
  const matchesCte = shape.isQuickToRead
    ? buildStoredSetsCte(shape.name, letterSql)
    : buildSearchCtes(shape.listedLetters, letterSql);
  return `${buildClassesCte(request, wordConditions, letterSql, classKeys)},

${matchesCte}

select
    list(array_to_string(anagrams, '/') order by ${letterSql.classOrder}) as words,
    ${letterSql.unusedLetters} as unused_letters,
    max(class_tier) as tier
from (select groups, unnest(groups) as letters from matches) inner join classes using (letters)
group by groups
having sum(length(letters)) = ${shape.listedLetters}
${havingClauses.join("")}order by
    list_reverse_sort([rarity for rarity in list(class_rarity) if rarity > 0]),
    list_reverse_sort(list([class_rarity, id]))
limit ${request.pageSize} offset ${response.offset}`;
}

/**
 * Return the CTE `classes`: the anagram classes that pass the filter. As on the page, a class lists
 * the filter's words first, and an offensive word only if it is in the filter or there is no other.
 * @param {SearchRequest} request
 * @param {string[]} wordConditions One SQL condition for each word of the filter.
 * @param {LetterSql} letterSql
 * @param {string[]} [classKeys] If set, restricts the classes to those with these sorted letters.
 */
function buildClassesCte({ shapeIndex, filter }, wordConditions, letterSql, classKeys) {
  const { words, unused, vocabulary } = filter;
  const order = words.length ? `not (${wordConditions.join(" or ")}), preference` : "preference";
  const tierFilter = vocabulary === "all" ? "" : sql` filter (words.tier <= ${vocabulary}::tier)`;
  const isVisible = words.length
    ? sql`not is_offensive or word in ${words}`
    : sql`not is_offensive`;
  const conditions = [
    sql`where shape_number = ${shapeIndex + 1}`,
    ...unused.map((letter) => sql` and ${letter} not in letters`),
    classKeys ? sql` and ${{ raw: letterSql.classKey }} in ${classKeys}` : "",
  ];
  return `with recursive classes as (
    select
        letters,
        list(word order by ${order})${tierFilter} as members,
        list(spellings[1] order by ${order})${tierFilter} as labels,
        list(${isVisible} order by ${order})${tierFilter} as are_visible,
        if(true in are_visible, list_where(labels, are_visible), labels) as anagrams,
        min(words.tier) as class_tier,
        if(bool_and(is_offensive), 2 ** 31, min(rarity)) as class_rarity,
        min(class_id) as id
    from ${letterSql.classWords} inner join words using (word)
    ${conditions.join("")}
    group by letters
    having members is not null
)`;
}

/**
 * Return the CTE `matches`, read from `shape_sets`.
 * @param {string} shapeName
 * @param {LetterSql} letterSql
 */
const buildStoredSetsCte = (shapeName, { sortedLetters }) => sql`matches as (
    select distinct
        list_sort([${{ raw: sortedLetters }} for w in words]) as groups
    from shape_sets
    where shape = ${shapeName}
)`;

/**
 * Return CTEs that compute `matches` by a recursive search. They are needed if `shape_sets` is
 * incomplete or too large to scan.
 * @param {number} letterCount
 * @param {LetterSql} letterSql
 */
function buildSearchCtes(letterCount, { letterPosition, letterList }) {
  const comment = t(
    "To be quick, this searches only the letters listed above, which the page found.",
  );
  const ctes = sql`with_bits as (
    select letters, list_sum(
        [1::hugeint << (${{ raw: letterPosition }} - 1) for x in ${{ raw: letterList }}]
    )::ubigint as bits
    from classes
),

partial_sets as (
    select [letters] as groups, bits as used, bits as last_bits from with_bits
    union all
    select list_append(groups, letters), used | bits, bits
    from partial_sets inner join with_bits on last_bits > bits and used & bits = 0
    where bit_count(used | bits) <= ${letterCount}
),

matches as (select groups from partial_sets where bit_count(used) = ${letterCount})`;
  return `-- ${comment.replace(/\s+/g, " ")}\n${ctes}`;
}
