import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/engine/analyse.ts";
import { whyNotReadOnly } from "../../src/policy/read-only/prove.ts";
import { guarded } from "../support/guard.ts";

const lines = (text: string) => text.trim().split("\n");
const isProved = (line: string) =>
  whyNotReadOnly(analyse(line, { cwd: "/home/dev/project", home: "/home/dev" })) === undefined;

const cases = ["required", "reported"]
  .flatMap((name) => lines(readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), "utf8")))
  .map((line) => JSON.parse(line))
  .filter(({ profile }) => profile);

test.each(cases)("$profile: $command", async ({ command, profile, want }) => {
  const { judge, places } = guarded();
  const { verdict } = await judge(command, {
    profile,
    audience: "terminal",
    transcript: "",
    preview: true,
    cwd: "/home/dev/project",
    places: { ...places, home: "/home/dev" },
  });
  expect(verdict).toBe(want === "flag" ? "block" : want);
});

test.each(
  lines(String.raw`
LC_ALL=C sort -t o -k2 names | uniq -c | head -n 3
date -Iseconds -d yesterday +%s
for f in *.md; do wc -l "$f"; done
cat "$FILE" | grep "$PATTERN" 2>&1 >/dev/null
find . -name '*.c' -exec file {} +
find . -name '*.c' | xargs grep -l main
env -u DEBUG LANG=C ls --all
diff <(sort a) <(sort b)
printf '%s\n' "$x" -v
history 20
tree -L 2 --noreport -I node_modules
file *
git -C app --no-pager log --oneline -Sfoo -- src
GIT_PAGER=cat git diff --stat HEAD~1
git branch -avv
git branch --list 'fix*'
git tag
git remote -v
git stash list
git config --get user.name
git grep -e -O
date -u -d "-5 seconds"
find . -nouser -exec ls {} +
rg -n --pretty --pre-glob x TODO
sed -n '1,20p;/we/,$p' notes
sed -E -e 's|a/(w)|e\1|g' -e '/^[[:space:]]*#/d' notes
awk -F: '$3 > 999 || /a|b/ { print $1 }' /etc/passwd
while read -r name; do echo "$name"; done < names
journalctl -u ssh --since today
`),
)("read-only: %s", (line) => expect(isProved(line)).toBe(true));

test.each(
  lines(String.raw`
echo a > out
echo a >> "$LOG"
echo a &> out
echo a 1<> out
{ ls; } > out
ls > /dev/tcp/example.com/80
ls > /dev/shm/x
cat < /dev/tcp/example.com/80
ls | tee out
ls > >(sh)
cat <(touch x)
/tmp/ls
$PROGRAM x
ls() { touch x; }
[[ $(touch x) ]]
LD_PRELOAD=./a.so ls
PATH=. ls
PATH=.; ls
path=(.)
for PATH in .; do ls; done
echo $((PATH=1))
x='a[$(touch x)]'; echo $((x))
read PATH
printf -v PATH .
env PAGER=./run git log
env -S 'touch x'
env -iS'touch x'
env --uns ls touch x
env -- touch x
env - touch x
env A=1 touch x
env a-b=1 touch x
env $COMMAND
command touch x
timeout 5 touch x
time -o out ls
command time -o out ls
ls | xargs touch
ls | xargs sort
find . -fprint out
find . -fls out
find . $ACTION
find . -{print,delete}
find . -exec sh -c ls \;
find . -ok touch {} \;
find . -name -exec -exec touch {} +
date 010112002030
date --se=12:00
date -us 12:00
file -C -m magic
history -w out
tree -Lo 2 out
tree -R -H .
sort -ro out in
sort --out=out in
sort --compress-program=./run in
uniq in out
xxd -r in
hostname other
rg --pre ./run x
fd -x touch
sed -i s/a/b/ f
sed --in s/a/b/ f
sed -f script f
sed 's/a/b/w out' f
sed 's/a/b/e' f
sed -n '/a/w out' f
sed -e p -e '1e touch x' f
sed 's/[/]/p/w out' f
awk 'BEGIN { system("touch x") }'
awk '{ print > "out" }' f
awk '{ print | "sh" }' f
awk 'BEGIN { "touch x" | getline }'
awk -f script f
gawk -i inplace 1 f
yq -i .a=1 f
awk 'BEGIN { system("touch x") }' -e 1
sort --random-source -k -o out
rg -re --pre=./run x
find . -fstype -name -exec touch x ';'
find . -exec uniq {} +
git log --grep -- --output=out
git --attr-source status commit
git commit
git -c core.pager=./run log
git log --output=out
git diff --out=out
git grep -O./run x
git branch new
git branch -D old
git branch --list --no-list new
git tag v1
git stash
git config user.name x
git remote add a b
git reflog expire --all
git $SUBCOMMAND
ls "unclosed
`),
)("not proved: %s", (line) => expect(isProved(line)).toBe(false));

describe("the profile", () => {
  test("a file whose name looks like an option spoils a glob", async () => {
    const { outcome, write } = guarded({}, { profile: "read-only" });
    write("-delete", "");
    expect(await outcome("find *")).toBe("block mode.read-only");
    expect(await outcome("find ./*")).toBe("allow");
  });

  test("its list can be extended, and what is added is still checked", async () => {
    const { outcome } = guarded({ user: 'profile = "read-only"\nread_only_extra = ["git", "kubectl get", "rm"]' });
    for (const line of ["git status", "cd src && kubectl get pods"]) expect(await outcome(line), line).toBe("allow");
    for (const line of ["git push", "kubectl apply", "rm x", "sort x"])
      expect(await outcome(line), line).toBe("block mode.read-only");
  });
});
