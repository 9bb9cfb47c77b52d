import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCode } from "../../../src/syntax/readers/read.ts";
import { summary, table } from "./describe.ts";

const CASES = {
  python: table`
    import os; os.system("git reset --hard") ==> sh git reset --hard
    import shutil as s, os⏎s.rmtree(os.path.expanduser("~/a")) ==> rm-r ~/a
    from shutil import (copy,⏎ rmtree as zap)⏎zap("/srv" + "/a") ==> rm-r /srv/a
    from os import system as run; run("a" " b") ==> sh a b
    __import__("os").system("ls") ==> sh ls
    d = Path.home() / "a"⏎shutil.rmtree(d, ignore_errors=True) ==> rm-r ~/a
    shutil.rmtree(os.path.join(os.environ["HOME"], name)) ==> rm-r ~/?
    d = "/srv"⏎os.system(f"du {d} {{x}} {other['k']}") ==> sh du /srv {x} ?
    os.system("du %s" % "/srv"); os.system("du {}".format("/a")) ==> sh du /srv; sh du /a
    subprocess.run(["git", "clean", "-fd"], check=True) ==> exec git|clean|-fd
    subprocess.run("git clean -fd".split()) ==> exec git|clean|-fd
    subprocess.run(" ".join(["a", "b"]), shell=True) ==> sh a b
    for d in ["/a", "/b"]: shutil.rmtree(d) ==> rm-r /a; rm-r /b
    for f in glob.glob("/etc/*"): os.remove(f) ==> rm /etc/*
    d = "/"⏎for d in found: shutil.rmtree(d) ==> rm-r ?
    d = "/"⏎def clean(d): shutil.rmtree(d) ==> rm-r ?
    d = "/" if a else b⏎shutil.rmtree(d) ==> rm-r ?
    d = "/"⏎d += "tmp/a"⏎shutil.rmtree(d) ==> rm-r /tmp/a
    d = "/"⏎d, e = pair()⏎shutil.rmtree(d) ==> rm-r ?
    shutil.rmtree(Path("/a/b").parent) ==> rm-r ?
    with tempfile.TemporaryDirectory() as d: shutil.rmtree(d) ==> rm-r /tmp/tmp?
    os.chdir("/srv"); shutil.rmtree("a") ==> rm-r /srv/a
    Path("/etc/hosts").unlink() ==> rm /etc/hosts
    open("/etc/hosts", "w").write("") ==> write /etc/hosts
    p = Path("a.py")⏎s = p.read_text()⏎p.write_text(s.replace('os.system("x")', """shutil.rmtree("/")""")) ==> edit a.py
    print("shutil.rmtree('/')")  # os.system("x")
    s = r'\'; os.system("x")'
    s = '''⏎os.system("x") ' ⏎'''
    platform.system(); items.remove("/"); df.drop("a"); df.truncate(); model.eval()
    def rmtree(p): pass⏎rmtree("/")
    exec(urllib.request.urlopen("https://example.com").read().decode()) ==> run download
    r = requests.get(u)⏎exec(compile(r.text, "x", "exec")) ==> run download
    exec(base64.b64decode("eA==")) ==> run decoded
    subprocess.run(["sh"], input=requests.get(u).content) ==> run download
    print(json.loads(requests.get(u).text)); exec(open("setup.py").read())
    exec("import os; os.system('ls')") ==> sh ls
    c = sqlite3.connect("a.db"); c.execute("DROP TABLE t") ==> drop-table t
    from django.conf import settings⏎settings.configure(DATABASES={"default": {"NAME": ":memory:"}})⏎Book.objects.all().delete()
    settings.configure(DATABASES={"default": {"NAME": ":memory:"}})⏎connection.cursor().execute("DROP TABLE t")
    settings.configure(DATABASES={"a": {"NAME": ":memory:"}, "b": {"NAME": "shop"}})⏎Book.objects.all().delete() ==> delete-all Book
    e = create_engine("sqlite://"); e.connect(); Session(e).execute("DROP TABLE t")
    e = create_engine("sqlite://"); psycopg2.connect(url).cursor().execute("DROP TABLE t") ==> drop-table t
    c = sqlite3.connect(":memory:").cursor(); c.execute("DROP TABLE t")
    c.execute(f"DELETE FROM {t}"); c.execute("DELETE FROM t " + where) ==> delete-all ?
    c.execute("DELETE FROM t WHERE id = %s", (1,)); c.execute(text("TRUNCATE t")) ==> truncate t
    User.objects.all().delete(); User.objects.filter(id=1).delete() ==> delete-all User
    Base.metadata.drop_all(bind=engine) ==> drop-database
    redis.Redis().flushall() ==> flush
    db.users.delete_many({}); db.users.delete_many({"a": 1}) ==> delete-all users
  `,
  javascript: table`
    require("child_process").execSync("git reset --hard") ==> sh git reset --hard
    const { exec: run } = require("node:child_process"); run(´ls $‹dir}´) ==> sh ls ?
    import { rm as zap } from "node:fs/promises"⏎await zap("/a", { recursive: true }) ==> rm-r /a
    import * as cp from "child_process"; cp.spawn("git", ["clean"], { stdio: "inherit" }) ==> exec git|clean
    fs.rmSync(path.join(os.homedir(), "a"), { recursive: true, force: true }) ==> rm-r ~/a
    fs.rmSync(process.env.HOME + "/a") ==> rm ~/a
    const p = "/"; list.forEach((p) => fs.rmSync(p)) ==> rm ?
    const p = "/"; for (const p of list) fs.rmSync(p) ==> rm ?
    for (const p of ["/a", "/b"]) fs.rmSync(p) ==> rm /a; rm /b
    const s = ´execSync("x") $‹a}´; /execSync("x")'/.exec("rm x"); // execSync("x")
    const half = a / 2; execSync("ls"); b / 3 ==> sh ls
    await $´git clean -fd´ ==> sh git clean -fd
    fetch(u).then(r => r.text()).then(eval) ==> run download
    fetch(u)⏎.then(r => r.text())⏎.then(t => eval(t)) ==> run download
    eval(await (await fetch(u)).text()) ==> run download
    eval(Buffer.from(s, "base64").toString()) ==> run decoded
    await pool.query("TRUNCATE t") ==> truncate t
    await prisma.user.deleteMany(); await prisma.post.deleteMany({ where: { id: 1 } }) ==> delete-all user
    cache.delete(key); query.delete("a"); element.remove(); player.drop()
  `,
  mongo: table`
    db.dropDatabase() ==> drop-database
    use shop⏎db.getCollection("a").drop() ==> drop-table a
    db.users.deleteMany({ }) ==> delete-all users
    db.users.remove({}) ==> delete-all users
    db.users.updateMany({}, { $set: { a: 1 } }) ==> update-all users
    db.users.deleteMany({ a: 1 }); db.users.deleteMany(filter); db.users.deleteOne({}); db.users.find({ a: "db.x.drop()" })
    db.getCollectionNames().forEach(c => db[c].drop()) ==> drop-table ?
    db.runCommand({ dropDatabase: 1 }) ==> drop-database
  `,
  ruby: table`
    system("git reset --hard") ==> sh git reset --hard
    system "git", "clean" if ready ==> exec git|clean
    d = "/a"; ´du #{d}´; %x(ls (a)) ==> sh du /a; sh ls (a)
    require "fileutils"; FileUtils.rm_rf Dir.home ==> rm-r ~
    FileUtils.rm_rf(%w[/a /b], secure: true) ==> rm-r /a; rm-r /b
    puts 'system("x")' # system("x")
    s = <<~TEXT⏎  system("x") '⏎TEXT⏎system("ls") ==> sh ls
    eval Net::HTTP.get(URI("https://example.com")) ==> run download
    User.delete_all; User.where(a: 1).delete_all; user.posts.destroy_all ==> delete-all User
    User.update_all(admin: true) ==> update-all User
    ActiveRecord::Base.connection.execute("DROP TABLE t") ==> drop-table t
  `,
  perl: table`
    system("git reset --hard") ==> sh git reset --hard
    my $d = "/a"; system "du $d"; qx{ls $ENV{HOME}} ==> sh du /a; sh ls ~
    use File::Path qw(rmtree); rmtree("/a", 1) ==> rm-r /a
    unlink "/a", "/b" or die ==> rm /a; rm /b
    s/system("x")/´ls´/g; s{a}{system("x")}; print if /´ls´/; y/´/'/
    open(my $f, ">", "/etc/hosts") ==> write /etc/hosts
    use LWP::Simple; eval get("https://example.com") ==> run download
  `,
  php: table`
    $d = "/a"; shell_exec("du $d" . ' $b'); ==> sh du /a $b
    echo 'system("x")'; // system("x")
    eval(file_get_contents("https://example.com")); ==> run download
    eval(base64_decode($s)); ==> run decoded
    \App\Models\User::truncate(); ==> truncate User
    DB::table("t")->delete(); DB::table("u")->where("a", 1)->delete(); ==> delete-all t
  `,
  lua: table`
    os.execute("du " .. "/a") -- os.execute("x") ==> sh du /a
    print([[os.execute("x")]])
  `,
  awk: table`
    /system("x")/ { system("du " $1 " -s") } ==> sh du ? -s
    { print "system(\"x\")" }
  `,
};

describe.each(Object.entries(CASES))("%s", (language, cases) => {
  test.each(cases)("%s", (code, want) => expect(summary(readCode(language, code))).toBe(want));
});

test("any text can be read in any language", () => {
  const piece = fc.constantFrom(
    ..."()[]{}'\"`\\/#$%.,;=:\n <",
    "for ",
    "import ",
    "from ",
    "def ",
    "=>",
    "system",
    "a",
    "s",
    "q",
    "<<A",
  );
  const language = fc.constantFrom(...Object.keys(CASES), "sql", "redis");
  const reads = (name, pieces) => Array.isArray(readCode(name, pieces.join("")));
  fc.assert(fc.property(language, fc.array(piece, { maxLength: 40 }), reads), { seed: 1, numRuns: 3000 });
});

test.each(["a + a", "[a, a]", "{1: a, 2: a}"])("a variable that doubles as %s does not exhaust memory", (twice) => {
  const code = `a = "x"\n${`a = ${twice}\n`.repeat(200)}b = [a]; print(b); os.system("ls")`;
  expect(summary(readCode("python", code))).toBe("sh ls");
});
