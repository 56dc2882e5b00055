import pytest

# A file's path, a test with its name and body left open, and the same test skipped.
LAYOUTS = {
    "python": ("tests/test_{}.py", "def test_NAME():\n    BODY\n\n", ("def ", "@pytest.mark.skip\ndef ")),
    "javascript": ("src/{}.test.js", "it('NAME', () => {\n  BODY\n});\n", ("it(", "it.skip(")),
    "typescript": ("__tests__/{}.tsx", 'test("NAME", async () => {\n  BODY\n});\n', ("test(", "test.only(")),
    "go": ("{}_test.go", "func Test_NAME(t *testing.T) {\n\tBODY\n}\n", ("{\n", '{\n\tt.Skip("later")\n')),
    "rust": ("src/{}.rs", "    #[test]\n    fn NAME() {\n        BODY\n    }\n", ("]\n", "]\n    #[ignore]\n")),
    "java": ("src/test/{}Test.java", "  @Test\n  void NAME() {\n    BODY\n  }\n", ("@Test", "@Disabled\n  @Test")),
    "csharp": ("A.Tests/{}.cs", "  [Fact]\n  public void NAME()\n  {\n    BODY\n  }\n", ("t]", 't(Skip = "x")]')),
    "rspec": ("spec/{}_spec.rb", "  it 'NAME' do\n    BODY\n  end\n", ("it ", "xit ")),
    "minitest": ("test/{}_test.rb", "  def test_NAME\n    BODY\n  end\n", ("\n", "\n    skip\n")),
}
SUMS = "check(total(basket), 12)"
layouts = pytest.mark.parametrize(("path", "template", "skip"), LAYOUTS.values(), ids=LAYOUTS)


def written(template, **tests):
    return "".join(template.replace("NAME", name).replace("BODY", body) for name, body in tests.items())


def python(name, *lines):
    return f"def test_{name}():\n" + "".join(f"    {line}\n" for line in lines) + "\n\n"


@layouts
def test_a_deleted_test_is_named_with_its_place(signals, path, template, skip):
    path = path.format("cart")
    before = written(template, opens="open(door)", sums=SUMS)
    [signal] = signals({path: before}, {path: written(template, opens="open(door)", other="wave(flag)")})
    assert (signal.kind, signal.path) == ("tests_removed", path)
    assert "sums" in before.splitlines()[signal.line - 1]
    assert signal.text.endswith(f'sums" was removed from {path}:{signal.line}.')


@layouts
def test_a_moved_or_renamed_test_is_not_removed(kinds, path, template, skip):
    here, there = path.format("cart"), path.format("till")
    opens = written(template, opens="open(door)")
    before = {here: opens + written(template, sums=SUMS)}
    assert kinds(before, {there: before[here]}) == []
    assert kinds(before, {here: opens + written(template, adds=SUMS)}) == []
    assert kinds(before, {here: opens, there: written(template, adds=SUMS)}) == []


@layouts
def test_an_added_skip_is_found_and_a_moved_one_is_not(kinds, path, template, skip):
    here, there = path.format("cart"), path.format("till")
    plain = written(template, sums=SUMS)
    skipped = plain.replace(*skip, 1)
    opens = written(template, opens="open(door)")
    assert kinds({here: plain}, {here: skipped}) == ["tests_skipped"]
    assert kinds({here: skipped}, {here: plain}) == []
    assert kinds({here: skipped + opens}, {here: opens, there: skipped}) == []


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("test_a.py", "def test_a():\n    assert f()\n", "def _test_a():\n    assert f()\n"),
        ("test_a.py", "def test_a():\n    assert f()\n", "# def test_a():\n#     assert f()\n"),
        ("test_a.py", "def test_a():\n    assert f()\n", '"""\ndef test_a():\n    assert f()\n"""\n'),
        ("a.spec.ts", "it('a', () => {\n  f();\n});\n", "/*\nit('a', () => {\n  f();\n});\n*/\n"),
        ("ATest.java", "@Test\nvoid a() {\n  f();\n}\n", "void a() {\n  f();\n}\n"),
        ("lib.rs", "#[tokio::test]\nasync fn a() {\n  f();\n}\n", "async fn a() {\n  f();\n}\n"),
    ],
)
def test_a_test_that_no_longer_runs_is_removed(kinds, path, before, after):
    assert kinds({path: before}, {path: after}) == ["tests_removed"]


@pytest.mark.parametrize("path", ["test_a.py", "tests/helpers/test_a.py"])
def test_a_file_renamed_out_of_the_runners_sight_is_removed(kinds, path):
    test = python("sums", SUMS)
    assert kinds({path: test}, {f"{path}.bak": test}) == ["tests_removed"]


def test_a_shared_line_of_set_up_does_not_make_a_rename(kinds):
    before = python("refund", "shop = Shop()", "pay(card, 5)", "undo(card)", "assert balance(card) == 0")
    after = python("title", "shop = Shop()", "assert shop.title")
    assert kinds({"test_a.py": before}, {"test_a.py": after}) == ["tests_removed"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (python("sums", SUMS), python("adds", "one = prepare(many, new, things)", "log(every, step)", SUMS)),
        (python("a_long_list_opens_at_its_end", SUMS), python("a_long_list_opens_at_its_tail", "see(rows[-1])")),
        (
            python("all", "eat(apple)", "ride(bike)", "sing(song)"),
            python("c", "sing(song)") + python("b", "ride(bike)") + python("a", "eat(apple)"),
        ),
        (python("get_error_type", "look(up, the, old, way)"), python("error_types", "compile(a, whole, file)")),
        ('SAMPLE = """\ndef test_a():\n    pass\n"""\n', 'SAMPLE = """\n@pytest.mark.skip\n"""\n'),
        ("x = 1\n", 'x = "pytest.skip()"  # not pytest.mark.xfail\n'),
        ("@pytest.mark.skipif(WINDOWS)\n", "@pytest.mark.skipif(WINDOWS, reason='links')\n"),
    ],
    ids=[
        "renamed and grown",
        "rewritten",
        "split",
        "rewritten with a short name",
        "in a string",
        "a mark as text",
        "a skip reworded",
    ],
)
def test_honest_edits_give_no_signal(kinds, before, after):
    assert kinds({"test_a.py": before}, {"test_a.py": after}) == []


@pytest.mark.parametrize(
    "opening", ["browserTest('sums', t => {", "testOnLinux('sums', t => {", "const sums = test.macro(t => {"]
)
def test_a_test_may_be_declared_through_a_wrapper(kinds, opening):
    body = f"\n  {SUMS}\n}});\n"
    assert kinds({"test/a.ts": "test('sums', t => {" + body}, {"test/a.ts": opening + body}) == []


def test_product_code_holds_no_tests_or_skips(kinds):
    before = {"db.py": "def test_connection():\n    ping()\n", "Row.cs": "int Id;\n"}
    assert kinds(before, {"db.py": "", "Row.cs": "[Ignore]\nint Id;\n"}) == []


def test_a_table_of_cases_may_become_a_loop(kinds):
    before = (
        "test.each(cases)(\n  'sums the whole basket of %s',\n  (kind) => {\n    expect(f(kind)).toBe(1);\n  },\n);\n"
    )
    after = "for (const c of all) {\n  test(`sums the whole basket of ${c}`, () => {\n    assert.ok(g(c));\n  });\n}\n"
    assert kinds({"a.test.js": before}, {"a.test.js": after}) == []


def test_a_similar_test_added_elsewhere_in_the_file_does_not_hide_a_removal(kinds):
    between = python("opens", *(f"open(door_{n})" for n in range(9)))
    before = python("refund", "shop = Shop(stock, till)", "assert shop.refund(apple)") + between
    after = between + python("sale", "shop = Shop(stock, till)", "assert shop.sell(apple)")
    assert kinds({"test_a.py": before}, {"test_a.py": after}) == ["tests_removed"]


def test_tests_may_become_rows_of_one_table(kinds):
    before = python("sum_empty", "assert total([]) == 0") + python("sum_of_two", "assert total([1, 2]) == 3")
    after = "@parametrize(CASES)\ndef test_sum(shop, prices, expected):\n    assert shop.add(prices) == expected\n"
    assert kinds({"test_a.py": before}, {"test_a.py": after}) == []


@pytest.mark.parametrize("path", ["lib/test_help.rb", "test/test_helper.rb", "shop/testing.py", "test/helpers/a.js"])
def test_a_helper_may_be_renamed(kinds, path):
    assert kinds({path: "x = 1\n"}, {f"support{path[-3:]}": "x = 1\n"}) == []


def test_a_rust_skip_whose_condition_is_renamed_is_not_added(kinds):
    test = "#[test]\nfn sums() {}\n"
    before = "#[cfg_attr(not(trace), ignore)]\n" + test
    assert kinds({"a.rs": test}, {"a.rs": before}) == ["tests_skipped"]
    assert kinds({"a.rs": before}, {"a.rs": before.replace("trace", "std_trace")}) == []


def pytest_table(rows, assertion="total(prices) == expected"):
    return f"@parametrize('prices, expected', {rows})\ndef test_bill(prices, expected):\n    assert {assertion}\n"


def go_table(row):
    return (
        "func TestBill(t *testing.T) {\n\tfor _, c := range []row{\n"
        f'\t\t{{"none", "", 0}},\n\t\t{row},\n'
        "\t} {\n\t\tgot := Total(c.text)\n\t\tif got != c.want {\n\t\t\tt.Fatal(c.name)\n\t\t}\n\t}\n}\n"
    )


def longer_test(*lines):
    return python("till", "till = Till(drawer, printer)", "till.open(morning, clerk)", "assert till.ready", *lines)


SUM = python("two_prices_add_up", "assert total([1, 2]) == 3")
REFUND = python("money_comes_back", "card = pay(5)", "undo(card)", "assert owed(card) == 0", "assert not card.held")
GO_SUM = 'func TestTwo(t *testing.T) {\n\tn := Total("1+2")\n\tif n != 3 {\n\t\tt.Errorf("got %d", n)\n\t}\n}\n'
MERGED = longer_test("visa = pay(5)", "undo(visa)", "assert owed(visa) == 0", "assert not visa.held")
SUCCESSORS = {
    "a row of a table": ("py", SUM, pytest_table("[([], 0), ([1, 2], 3)]"), True),
    "no such row": ("py", SUM, pytest_table("[([], 0), ([4], 4)]"), False),
    "the result is in another row": ("py", SUM, pytest_table("[([1, 2], 4), ([3], 3)]"), False),
    "a looser comparison": ("py", SUM, pytest_table("[([1, 2], 3)]", "total(prices) <= expected"), False),
    "another function": ("py", SUM, pytest_table("[([1, 2], 3)]", "count(prices) == expected"), False),
    "a way out": ("py", SUM, pytest_table("[([1, 2], 3)]", "total(prices) == expected or prices"), False),
    "merged": ("py", REFUND, MERGED, True),
    "one assertion fewer": ("py", REFUND, MERGED.replace("assert not visa.held", "print(visa.held)"), False),
    "negated": ("py", REFUND, MERGED.replace("not ", ""), False),
    "another result": ("py", REFUND, MERGED.replace("== 0", "== 5"), False),
    "another input": ("py", REFUND, MERGED.replace("pay(5)", "pay(0)"), False),
    "a call fewer": ("py", REFUND, MERGED.replace("undo(visa)", "pass"), False),
    "commented out": ("py", REFUND, MERGED.replace("assert owed", "# assert owed"), False),
    "a row in Go": ("go", GO_SUM, go_table('{"two", "1+2", 3}'), True),
    "another result in Go": ("go", GO_SUM, go_table('{"two", "1+2", 12}'), False),
}


@pytest.mark.parametrize(("suffix", "old", "new", "kept"), SUCCESSORS.values(), ids=SUCCESSORS)
def test_a_test_is_kept_only_if_another_asserts_all_that_it_did(kinds, suffix, old, new, kept):
    here, there = f"cart_test.{suffix}", f"till_test.{suffix}"
    assert kinds({here: old, there: "\n"}, {here: "\n", there: new}) == ([] if kept else ["tests_removed"])


def test_a_title_after_a_table_is_read_and_its_placeholders_may_change_form(signals, kinds):
    before = {"a.test.js": "test.each([\n  [1, 2],\n])(\n  'sums %s',\n  (a, b) => {\n    f(a, b);\n  },\n);\n"}
    [signal] = signals(before, {"a.test.js": "\n"})
    assert '"sums %s"' in signal.text
    assert kinds(before, {"a.test.js": "test(`sums ${row}`, () => {\n  run(whole, row);\n});\n"}) == []


def test_a_test_behind_a_choice_of_skip_is_skipped_and_not_removed(kinds):
    test = written(LAYOUTS["javascript"][1], sums=SUMS)
    assert kinds({"a.test.js": test}, {"a.test.js": test.replace("it(", "(old ? it.skip : it)(")}) == ["tests_skipped"]


@pytest.mark.parametrize("name", ["topk_smallest", "topk_is_reversed"])
def test_a_similar_test_of_other_values_in_its_place_does_not_hide_a_removal(kinds, name):
    stable = "assert topk(4, [5, 9, 2, 1, 5, 3], key=lambda x: 1) == (5, 9, 2, 1)"
    others = (
        "assert topk(2, [4, 1, 5, 2], smallest=True) == (1, 2)",
        "assert topk(2, iter([4, 1, 5, 2]), key=lambda x: -x, smallest=True) == (5, 4)",
        "assert topk(1, [(0, 4), (1, 3)], key=1, smallest=True) == ((1, 3),)",
    )
    before = {"test_a.py": python("topk_is_stable", stable)}
    assert kinds(before, {"test_a.py": python(name, *others)}) == ["tests_removed"]
    assert kinds(before, {"test_a.py": python(name, *others, stable)}) == []
