"""The words in which a ruling is disputed. Any other word in a correction may be the name of a ruling."""

_WORDS = """
a about absolutely accept actually after again agree ah ahead all allow allowed already also am an and
answer answered any anybody anyone are as at award away back be beat beaten been before behind believe
belongs between blurted both but by call called came can cant certainly change clearly close clue computer
copied correct correctly could couldnt count counts credit dead dear definitely deserves did didnt different
do doesnt dont down draw drew each earned either else enough equal even everybody everyone exact exactly
fair faster fine first fix for from gave get gets give given go goes got guess guessed had hang has have he
heard heat her hers hes hey him his hold honestly i id if im in incorrect instead is isnt it its ive just
knew know last let lets level like make mark mate me mean means meant mine misheard missed misspelled
misspelt mistake mistaken mixed moment move my myself nah neither never no nobody none nope nor not
obviously of off oh oi ok okay on once one only oops or other ought our ours out over person player please
point points properly put question quicker quickest rather really reckon right ruling said same say saying
says she shes should shouldnt shouted simultaneously so somebody someone something sooner sorry spelled
spelling spelt spoke still sure surely take than thanks that thats the theirs them then there they thing
think this thought tie tied time to together too totally turn uh um up us very voice wait was wasnt we well
were what who will win winner with won word would wrong wrote yeah yelled yes you your youre youve
"""
DISPUTE_WORDS = frozenset(_WORDS.split())
