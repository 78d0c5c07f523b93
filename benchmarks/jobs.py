"""The rows of everything.py.

A and B are the two largest words, Y and Z the smallest, and "sea" is formed from three pictures. P, Q and R are
pictures. VALUE is the commonest value of FIELD.
"""

COMMANDS = """\
info
functions
images --limit 100
images A --limit 100 --json
images --text landscape --limit 100
images --where FIELD=VALUE --years 1800 1900 --limit 100
images --phrase ships --limit 100
images --like P --limit 100
export A first.csv --limit 1000
export A plate.html --limit 100
word list
word show A
word suggest sea
word explain sea P
word history sea
relate A B
relations
relate-pictures P Q
field list
field relations
topology
topology --json
map
network words.graphml
network cells.graphml --cells
share A
share A --by FIELD
compare --first A --second B
word split A --preview
word propose --preview
refine --preview
vocabulary export sea.ladeca-words sea
vocabulary import sea.ladeca-words
word form ships P Q
word correct ships --no R
word undo ships
word redo ships
word audit ships
word slips ships
word note ships P remark
word edit ships --description vessels
word deviate ships --widen 0.1
word rename ships boats
word delete boats
word restore boats
word define calm 'sea | boats'
word convert calm
word freeze A
word editions A
state boats hyponym sea
field keep water sea boats
field dissolve water
field reset
classify fit rare --word Y --word Z
classify list
classify explain rare P
index status
index next
index search sea
index browse 25H
index add-term harbours
index suggest sea
index assign sea 25H23 --facet subject
index assign A 25H1 --facet subject
index judge 25H23 --yes P
index undo
index redo
index history
index list P
index contradictions
index export terms.ttl""".splitlines()

# They read or write every picture, or form many words, so they come last.
LONG_COMMANDS = """\
images --json
word crossfade A B
export A table.csv
publish site --word sea --size 0
classify evaluate --by FIELD
classify verdicts rare
classify word rare Y --as class
classify delete rare
index review
index share-out subject
index export index.csv
index read FIELD --thesaurus temporary
index words FIELD --least 20
word from-field FIELD --least 20
describe
remove R
relink SMK
word from-set chosen P Q
add --catalogue first.csv
check""".splitlines()

# On SMK alone. The first three write to the descriptors' files or copy them, and colour traits need real pictures.
SMALL_COMMANDS = """\
add SMK
crop P --box 0.1 0.1 0.9 0.9
backup copy.ladeca
classify fit colours --word A --word B --method anyxi
classify analyse colours""".splitlines()

UNTIMED = {
    "serve": "the pages are its rows",
    "demo": "it has a collection of its own",
    "index aat": "it downloads the thesaurus, and reads no collection",
    "index load": "it reads a thesaurus, and no pictures",
}

SCROLLING = "scrolling and hovering"
PAGES = f"""\
/
{SCROLLING}
/?filters=open
/?filters=open&field.FIELD=VALUE&since=1800
/?text=landscape
/?phrase=ships
/?like=P
/?word=A
/?layout=timeline
/?word=sea&layout=wall
/words
/workshop?word=sea
/explore
/relations
/relations?view=fields
/topology
/topology?view=network
/compare?a=word=A&b=rest=yes
/classify
/index
/index?category=sea
/index?view=terms
/index?view=catalogue
#picture?id=P
#why?word=sea&id=P
#new-word?text=landscape
#from-field
#combine?expression=sea
#crossfade?first=A&second=B
#adjust?word=sea
#audit?word=sea
#slips?word=sea
#editions?word=A
#edition?word=A&number=1
#relation?first=A&second=B
#side?side=a
#export?word=A
#publish
#columns
#split
#split?word=A
/?like=P&by=words
/?like=P&by=prototypes
/?like=P&by=weights
#verdict?classifier=rare&id=P
/classify?name=rare
/index?review=slips
/index?review=borders&facet=subject""".splitlines()

IMPORTS = """
import ladeca
from ladeca.semantics.clustering import accept, split
from ladeca.semantics.contrast import Side, contrast
from ladeca.semantics.portable import export_vocabulary, import_vocabulary
from ladeca.semantics.relations import relate
from ladeca.semantics.topology import topology
from ladeca.words.citing import freeze
from ladeca_indexes import Index, workflow
art = ladeca.open(PATH)
words = ladeca.Vocabulary(art)
"""
FUNCTIONS = """\
len(ladeca.open(PATH))
art.image(P), art.select([P, Q]), art.thumbnail(P)
art.view(P)
art.fields()
art.field_values(FIELD)
art.year_span()
ladeca.search(art, "landscape")
ladeca.search(art, where={FIELD: VALUE}, years=(1800, 1900))
ladeca.search(art, phrase="ships")
ladeca.search(art, like=P)
ladeca.named_palette(art, art.image(P))
word = ladeca.form(art, "storm", [P, Q])
word = word.correct(art, negatives=[R])
word.scores(art)
word.members(art), word.others(art), word.closest(art)
word.suggest(art, 20)
word.explain(art, P)
word.deviate(widen=0.1).members(art)
word.with_note(P, "remark", art).notes_in(art)
words["storm"] = word
words.update_word("storm", lambda word: word.correct(art, [R]))
words.undo("storm"), words.redo("storm"), words.history("storm")
words.evaluate("storm & ~sea")
words.count("storm & ~sea")
relate(words, A, B)
topology(words).cells[0].expression
contrast(words, Side(art, words.evaluate(A)), art)
accept(words, split(words, A, 2))
freeze(words, "storm")
export_vocabulary(words, "storm.ladeca-words", ["storm"])
import_vocabulary(words, "storm.ladeca-words")
next(workflow.initial_sets(Index(art)))
Index(art).pictures("25H")""".splitlines()
