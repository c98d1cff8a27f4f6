# French: a model-written translation.

lesson = Leçon
own-program = Votre programme
ranks = Rangs
fewer-ranks = Un rang de moins
more-ranks = Un rang de plus
run = Lancer
run-hint = Lancer (Ctrl+Entrée)
stop = Arrêter
mode = Mode
mode-check = Vérif.
mode-check-hint = Enregistrer chaque tampon et chercher les erreurs
mode-fast = Rapide
mode-fast-hint = Optimiser sans rien enregistrer, pour mesurer le temps
theme = Basculer entre clair et sombre
status-queued = En attente d’une exécution précédente…
status-downloading = Téléchargement unique du compilateur : { $megabytes } Mo
status-compiling = Compilation…
status-running = Exécution…
status-trying-schedules = Essai d’autres ordres de messages…
status-finished = Terminé en { $time }
status-replayed = Exécution enregistrée
status-stopped = Arrêté
status-not-compiled = Échec de compilation
status-outdated = Modifié : relancez pour actualiser le schéma

region-program = Programme
editor-label = Source de { $name }. Pour quitter l’éditeur, appuyez sur Échap puis Tab.
files = Fichiers
file-tools = Actions sur les fichiers
file-name = Nom du fichier
file-language = Langage de ce fichier
file-add = Nouveau fichier
file-upload = Importer des sources ou des données (ou les déposer sur la page)
file-download = Télécharger ce fichier
file-rename = Renommer ce fichier
file-delete = Supprimer ce fichier
file-is-data = { $name } contient { $bytes } octets de données. Votre programme peut l’ouvrir sous ce nom.
options = Options
options-hint = Arguments, entrée et options de compilation
arguments = Arguments
flags = Options de compilation
stdin = Entrée standard, pour le rang 0

undo = Annuler
dismiss = Fermer
bad-ranks = Le nombre de rangs doit être entre 1 et { $most }, et non `{ $text }`.
bad-file-name = `{ $name }` ne peut pas être un nom de fichier. Essayez par exemple `util.h` ou `data/input.txt`.
file-name-taken = Un autre fichier s’appelle déjà `{ $name }`.
files-removed = Supprimé : `{ $names }`.
file-unreadable = Le navigateur n’a pas pu lire `{ $name }`. Si c’est un dossier, choisissez les fichiers qu’il contient.
file-too-large = `{ $name }` dépasse les { $megabytes } Mio permis pour un import.
unclosed-quote = Un guillemet n’est pas fermé dans `{ $text }`.
picture-not-saved = Le navigateur n’a pas pu convertir ce schéma en PNG. Essayez SVG.

region-results = Résultats
findings = Diagnostics
finding-places = Lignes de ce diagnostic
help = Aide :
views = Vues
view-buffers = Tampons
view-messages = Messages
view-datatype = Type
view-requests = Requêtes
view-performance = Performance
view-output = Sortie
view-timeline = Chronologie
enlarge = Afficher le schéma en pleine page
stage-empty = Appuyez sur Lancer pour voir les tampons de chaque rang avant et après chaque appel.
stage-running = Le schéma apparaît à la fin de l’exécution.
stage-not-compiled = Pas encore de schéma, car le programme n’a pas compilé.
stage-no-calls = Cette exécution n’a aucune communication à dessiner.
stage-fast = Le mode Rapide n’enregistre rien. Choisissez « Vérif. » et relancez pour voir les tampons.
calls-cut = Le programme a fait plus d’appels que les { $count } enregistrés. Tous ont été vérifiés.
output-none = Rien d’affiché.
output-later = Affiché après l’étape en cours
output-exit-code = Code de sortie { $code }
output-download = Télécharger les { $bytes } octets
files-written = Fichiers écrits

previous = Précédent
next = Suivant
play = Lecture
pause = Pause
step = Étape
step-of = Étape { $step } sur { $steps }
axis-steps = Étapes logiques
axis-time = Temps réel

picture-label = Schéma : { $title }
picture-with-keys = Schéma : { $title }. Les flèches déplacent la sélection.
picture-controls = Commandes du schéma
picture-exports = Autres formes de ce schéma
picture-as-text = En texte
picture-save = Enregistrer ce schéma en { $format }
replay = Rejouer
hide-result = Sans résultat
old-values = Anc. valeurs
zoom-in = Agrandir
zoom-out = Réduire

algorithm = Algorithme
algorithm-linear = Linéaire
algorithm-linear-idea = Les données vont droit à qui en a besoin, ou passent par un seul rang. C’est simple, mais ce rang fait tout le travail.
algorithm-binomial-tree = Arbre binomial
algorithm-binomial-tree-idea = Les rangs relaient les données le long d’un arbre : doubler les rangs n’ajoute qu’un tour.
algorithm-ring = Anneau
algorithm-ring-idea = Chaque rang ne parle qu’à ses voisins. Beaucoup de tours, mais aucun goulot d’étranglement.
algorithm-recursive-doubling = Doublement récursif
algorithm-recursive-doubling-idea = Les rangs échangent deux à deux ce qu’ils ont, avec un partenaire deux fois plus éloigné à chaque tour.
sweep-start = Mesurer l’accélération
sweep-idea = Chronomètre ce programme en mode Rapide pour plusieurs nombres de rangs. Cette machine a { $cores } { $cores ->
    [one] cœur
   *[other] cœurs
}.
