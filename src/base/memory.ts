const MOST_REMEMBERED = 10_000;

/** Remembers a search's answers. Their number is limited, as a server or a whole history meets ever new names. */
export function remembered<Answer>(search: (name: string) => Answer): (name: string) => Answer {
  const answers = new Map<string, Answer>();
  return (name) => {
    if (answers.size > MOST_REMEMBERED) answers.clear();
    if (!answers.has(name)) answers.set(name, search(name));
    return answers.get(name) as Answer;
  };
}

/** The same for what is worked out from an object. The answer goes when the object does. */
export function oncePer<Key extends object, Answer extends object>(work: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    const answer = answers.get(key) ?? work(key);
    answers.set(key, answer);
    return answer;
  };
}
