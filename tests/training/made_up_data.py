"""Every corpus in its own format, made up from a few templates, and two tiny base models."""

import csv
import json
import random
from itertools import product

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

SUBJECTS = ["cat", "dog", "teacher", "farmer", "sailor", "painter", "doctor", "child"]
VERBS = ["like", "want", "need", "paint", "find", "open", "clean", "watch"]
OBJECTS = ["garden", "window", "letter", "market", "bridge", "basket", "picture", "colour"]
ADJECTIVES = ["small", "green", "quiet", "old", "splendid", "ancient"]
NOUNS = SUBJECTS + OBJECTS
OTHERS = ["the", "a", "it", "she", "and", "also", "but", "color", "I"]
LEVELS = [
    f"{level}.{half}" for level in ("A1", "A2", "B1", "B2", "C1", "C2") for half in ("i", "ii")
]
# These give some essays a known subject, and a sentiment.
SUBJECT_LINES = [" The group is a good group.", " The menu is a bad menu.", "", "", ""]
WIDTH = 16

rng = random.Random(1)


def words():
    subject = rng.choice([f"The {rng.choice(SUBJECTS)}"] * 3 + ["She"])
    verb, adjective, noun = map(rng.choice, (VERBS, ADJECTIVES, OBJECTS))
    return f"{subject} {verb}s the {adjective} {noun}".split()


def prose(count):
    return " ".join(" ".join(words()) + "." for _ in range(count))


def essay(error_rate):
    text, edits = f"{rng.choice(OBJECTS).title()}\n", []
    for _ in range(rng.randint(9, 12)):
        right = words()
        written = list(right)
        if rng.random() < error_rate:
            place = rng.choice([len(right) - 4, len(right) - 1])
            written[place] = right[place][:-1]
            start = len(text) + sum(len(word) + 1 for word in written[:place])
            # Annotators do not always choose the likeliest correction.
            meant = right[place] if rng.random() < 0.8 else rng.choice(OBJECTS)
            edits.append([start, start + len(written[place]), meant])
        elif rng.random() < 0.1:
            # A word that nothing can mend, which not every annotator marks.
            start = len(text) + len(" ".join(written)) + 1
            written.append("zzyzx")
            edits += [[start, start + 5, None]] * (rng.random() < 0.6)
        text += " ".join(written) + ". "
    return {"text": text.strip(), "edits": [[0, edits]]}


def tree():
    tokens = words()
    rows = (
        [("DET", "DT", 2, "det"), ("NOUN", "NN", 3, "nsubj")]
        if len(tokens) == 6
        else [("PRON", "PRP", 2, "nsubj")]
    )
    verb, noun = len(rows) + 1, len(tokens)
    rows += [
        ("VERB", "VBZ", 0, "root"),
        ("DET", "DT", noun, "det"),
        ("ADJ", "JJ", noun, "amod"),
        ("NOUN", "NN", verb, "obj"),
    ]
    status = rng.choice(["new", "giv:act"])
    return "\n".join(
        f"{n}\t{word}\t_\t{kind}\t{tag}\t_\t{head}\t{relation}\t_\tEntity=(1-object-{status}-x)"
        for n, (word, (kind, tag, head, relation)) in enumerate(zip(tokens, rows, strict=True), 1)
    )


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else "\n".join(content) + "\n", "utf-8")


def make_corpora(data):
    make_learner_corpora(data)
    make_lexicons(data / "lexicons")
    for split in ("train", "dev", "test"):
        trees = "\n\n".join(tree() for _ in range(60))
        write(data / f"treebanks/ud-eslspok/en_eslspok-ud-{split}.conllu", trees)
        for name in ("ewt", "gum"):
            write(data / f"treebanks/ud-{name}/file-lists/files.{split}", split)
            write(data / f"treebanks/ud-{name}/sources/{split}.conllu", trees)
    articles = (f"<doc>\n{rng.choice(NOUNS).title()}\n\n{prose(14)}\n</doc>" for _ in range(60))
    write(data / "background/wikipedia-2018/AA/wiki_00", articles)
    folders = ("oanc", "masc/written/blog", "onestopenglish/Adv-Txt", "sotu/data")
    for folder, number in product(folders, range(2)):
        write(data / f"background/{folder}/{number}.txt", prose(20))
    write(data / "background/pratham-books/en/1.md", prose(20))
    write(data / "background/tatoeba/spa.txt", [f"{prose(1)}\t-" for _ in range(20)])
    clean = [prose(1) for _ in range(20)]
    for part, name in product("GS", ("source", "ann1", "ann2")):
        write(data / f"cweb/CWEB-{part}.dev.{name}", clean)
    write(data / "spelling/Annotations.tsv", ["Misspelling\tCorrection", "gardn\tgarden"])
    ratings = [f"{prose(1)}\t3\t{rng.uniform(1, 4)}\t{split}" for split in ("train", "dev") * 20]
    write(
        data / "gug/gug_annotations.tsv", ["Sentence\tExpert Judgement\tAverage\tDataset", *ratings]
    )


def make_learner_corpora(data):
    for split, year in (("train", 2000), ("dev", 2000), ("test", 2001)):
        answers, examiners = [], []
        for number in range(16):
            mark, script = rng.randint(10, 40), f"{split}{number}*0100*{year}*01"
            about = {"id": script, "script-s": str(mark), "l1": "es"}
            answers += (json.dumps(essay(1 - mark / 45) | about | {"q": q}) for q in "12")
            examiners.append(f"doc.xml {script} {mark} {mark - 1} {mark + 1} {rng.randint(10, 40)}")
        write(data / f"fce-edits/json/fce.{split}.json", answers)
        write(
            data / f"fce/prompts/0100_{year}_6.xml",
            f'<xml><q n="1">{prose(3)}</q><q n="2">{prose(3)}</q></xml>',
        )
    write(data / "fce/FCE_examiners_scores.txt", examiners)
    answer = f"<p>{prose(9)}<NS><i>a</i><c>b</c></NS></p>"
    original = f"<x><score>38</score><coded_answer>{answer}</coded_answer></x>"
    write(data / "fce/dataset/paper/doc1.xml", original)
    for kind in range(1, 6):
        write(
            data / f"fce/outliers/paper/{kind}_doc1.xml",
            f"<x><score>{kind}</score><p>{prose(9)}</p></x>",
        )
    levelled = (
        json.dumps(
            essay(1 - n % 12 / 13) | {"id": str(n), "userid": str(n), "cefr": LEVELS[n % 12]}
        )
        for n in range(150)
    )
    write(data / "write-and-improve/json/A.train.json", levelled)
    (data / "ellipse").mkdir()
    with (data / "ellipse/train.csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(
            [
                "full_text",
                "cohesion",
                "syntax",
                "vocabulary",
                "phraseology",
                "grammar",
                "conventions",
            ]
        )
        sheet.writerows(
            [essay(0.4)["text"] + SUBJECT_LINES[n % 5], *(rng.randint(1, 5) for _ in range(6))]
            for n in range(150)
        )


def vocabulary():
    forms = [verb + ending for verb in VERBS for ending in ("", "s", "ed", "ing")]
    return [*forms, *NOUNS, *(noun + "s" for noun in NOUNS), *ADJECTIVES, *OTHERS]


def make_lexicons(folder):
    for variety, size in product(("american", "british"), ("", "-large")):
        write(folder / f"scowl/{variety}-english{size}", vocabulary())
    inflections = [f"{noun} N: {noun}s" for noun in NOUNS]
    inflections += (f"{verb} V: {verb}ed | {verb}ing | {verb}s" for verb in VERBS)
    write(folder / "agid-varcon/agid/infl.txt", inflections)
    write(folder / "agid-varcon/varcon/varcon.txt", "A: color / B: colour")
    levels = [f"{word},A1" for word in NOUNS] + ["splendid,C1", "ancient,C2", "lucid,C1", "arid,C2"]
    write(folder / "cefrj/made-up-vocabulary-profile.csv", ["headword,CEFR", *levels])
    entry = (
        '<entry word="also"><pdtb2_relation sense="Expansion.Conjunction" pdtb_freq="1"/></entry>'
    )
    write(folder / "en-dimlex/en_dimlex.xml", f"<dimlex>{entry}</dimlex>")


def make_base_model(folder):
    pieces = ["<s>", "</s>", "<unk>", ".", "The", "She", *vocabulary()]
    tokenizer = Tokenizer(models.WordLevel({piece: n for n, piece in enumerate(pieces)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
    config = {
        "model_type": "roberta",
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_attention_heads": 2,
        "num_hidden_layers": 2,
        "layer_norm_eps": 1e-5,
    }
    write(folder / "config.json", json.dumps(config))
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(1)
    sizes = {"word": len(pieces), "position": 514, "token_type": 1}
    weights = {
        f"embeddings.{name}_embeddings.weight": torch.randn(size, WIDTH)
        for name, size in sizes.items()
    }
    linear, norms = ["lm_head.dense"], ["lm_head.layer_norm", "embeddings.LayerNorm"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        linear += (f"{layer}.attention.self.{name}" for name in ("query", "key", "value"))
        linear += (
            f"{layer}.{name}.dense" for name in ("attention.output", "intermediate", "output")
        )
        norms += (f"{layer}.{name}.LayerNorm" for name in ("attention.output", "output"))
    for name in linear + norms:
        weights[f"{name}.weight"] = (
            torch.randn(WIDTH, WIDTH) / 8 if name in linear else torch.ones(WIDTH)
        )
        weights[f"{name}.bias"] = torch.zeros(WIDTH)
    save_file(weights, folder / "model.safetensors")
