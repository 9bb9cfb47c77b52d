import { expect, test } from "vitest";
import { analyse } from "../../src/engine/analyse.ts";
import { isFullyForeseen } from "../../src/engine/foreseen.ts";

const isForeseen = (line: string) => isFullyForeseen(analyse(line, { cwd: "/home/dev/project", home: "/home/dev" }));

test.each([
  ...["", "ls -la", "cd src", "cat $FILE | grep -n x", "git status", "git log --oneline", "git diff", "git add -A"],
  ...["mkdir -p a/b", "touch a", "vim a.txt", "less a", "echo x > f", "rm f", "rm -rf *.o", "cp a b", "mv a b"],
  ...["sudo rm f", "env A=1 ls", "A=1", "export A=1", "sed -i s/a/b/ f", "sh -c 'ls > f'", "ls 2>/dev/null"],
  ...[
    "docker ps -a",
    "kubectl get pods -n web",
    "pip list",
    "systemctl status nginx",
    "node --version",
    "tar tzf a.tgz",
  ],
  ...["find . -name '*.c' -exec grep -l x {} +", "echo x | tee -a log", "timeout 5 cat f", "chmod +x a"],
])("%j is foreseen", (line) => expect(isForeseen(line)).toBe(true));

test.each([
  ...["gcc -S a.c", "split big", "git merge topic", "git checkout topic", "git commit -m x", "npm test", "make"],
  ...["./ls", "frobnicate", "$TOOL x", "bash run.sh", "python3 -c 'print(1)'", "source env.sh", "bash", "sudo -i"],
  ...['for f in *.txt; do mv "$f" "$(basename "$f" .txt).md"; done', 'for f in */a; do mv "$f" b; done', "fg"],
  ...["cp --parents a/b c", "cp -i a b", "rm -i a", "rm $F", "echo x > $F", "sort $OPTIONS f", "ls | xargs rm"],
  ...[
    "./tool --version",
    "emerge search a",
    "docker run a",
    "kubectl cp a:b c",
    "npm audit fix",
    "tar tf a --to-command=x",
  ],
  ...["sudo make", "time ./run", "echo $(./run)", "ls 'open", "cd $DIR && rm a", "vim -es a", "vim +wq a"],
  ...["git -c core.pager=x log", "git diff --output=a", "PATH=. ls", "sed -i 's/a/b/e' f", "sed -i -f edits f"],
  ...['sh -c "echo $X"', "find . -name '*.txt' -delete", "awk '{ print > $1 }' f", "less -o log a"],
])("%j is not foreseen", (line) => expect(isForeseen(line)).toBe(false));
