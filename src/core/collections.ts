export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** How often each value occurs, the most frequent first. */
export function tally<Value>(values: readonly Value[]): [Value, number][] {
  const counts = [...groupBy(values, (value) => value)].map(([value, group]): [Value, number] => [value, group.length]);
  return counts.sort((a, b) => b[1] - a[1]);
}

export function union<Value>(...lists: Value[][]): Value[] {
  return [...new Set(lists.flat())];
}
