# French: a model-written translation.

menu-exercise = Exercice : { $title }
menu-exercise-passed = Réussi : { $title }
shared-program = Un programme partagé
next-lesson = Leçon suivante
next-exercise = Exercice suivant
start-over = Recommencer
start-over-hint = Revenir à l’original. Votre version reste dans Mon travail.
started-over = Voici de nouveau l’original. Votre version est dans Mon travail.
page-language = Langue
close = Fermer
reload = Recharger
new-tab = Ouvrir dans un onglet
release-replaced = Le labo a été mis à jour depuis l’ouverture de cette page. Rechargez-la pour continuer ; vos brouillons sont conservés.

sort-predict = Prédire le tampon
sort-complete = Compléter le programme
sort-fix = Trouver le bogue
check-answer = Vérifier
check-cases = Votre programme est testé sur { $cases } cas.
hint = Indice
hint-next = Autre indice
hints = Indices
reveal = Voir la réponse
marking = Vérification…
verdict-passed = Réussi : tous les cas sont justes.
verdict-predicted = Réussi : toutes les cases sont justes. Voici l’exécution.
verdict-cases = Pas encore. Cas réussis : { $right } sur { $total }.
verdict-cells = Pas encore. Cases justes : { $right } sur { $total }.
verdict-unmarked = La correction n’a pas pu se faire.
verdict-outdated = Votre réponse a changé depuis la vérification. Vérifiez-la de nouveau.
difference = Différences
difference-yours = Obtenu
difference-wanted = Attendu
difference-line = Ligne
cell-differs = diffère :
predict-waiting = Préparation de la question…
predict-before = Avant
predict-after = Après : à remplir
predict-root = racine
predict-gives-nothing = ne donne rien
predict-gives-unseen = voir le programme
predict-gets-nothing = ne reçoit rien
predict-cell = Rang { $rank }, { $cell } après l’appel
predict-wrong = { $wrong ->
    [one] Revoyez la case marquée ✗.
   *[other] Revoyez les { $wrong } cases marquées ✗.
}
predict-program-failed = Le programme de l’exercice lui-même ne s’exécute pas correctement.
predict-no-call = Aucun rang ne reçoit rien par `{ $name }`, sur lequel porte l’exercice.
predict-too-large = Les tampons de `{ $name }` dépassent les { $most } cases qu’une question peut afficher.

mark-case = { $ranks ->
    [one] Sur { $ranks } rang :
   *[other] Sur { $ranks } rangs :
}
mark-case-with-input = Sur { $ranks } { $ranks ->
    [one] rang
   *[other] rangs
}, avec l’entrée `{ $input }` :
mark-not-compiled = Le programme ne compile pas.
mark-error = L’exécution se termine par une erreur.
mark-lucky = L’exécution donne un avertissement : elle pourrait échouer sur un cluster.
mark-exit-code = Le rang { $rank } ne se termine pas avec le code 0.
mark-missing-call = Le programme n’appelle jamais `{ $name }`.
mark-lab-failed = Le labo n’a pas pu exécuter le programme.
mark-stopped = La correction a été arrêtée.
mark-solution-failed = La solution de l’exercice elle-même ne s’exécute pas correctement.
mark-starter-passes = `{ $name }` réussit sans que l’étudiant ait rien changé.
submission-no-program = Aucun fichier C, C++ ou Python n’a été rendu, ni aucun travail exporté.
submission-no-export = Une prédiction se rend sous la forme du fichier qu’enregistre « Exporter mon travail ».
submission-no-draft = Le travail exporté ne contient aucun brouillon de cet exercice.

share = Partager
share-about = Le lien contient vos fichiers et vos réglages. Rien n’est envoyé à un serveur, et l’ouvrir ne remplace jamais un brouillon.
share-link = Lien
copy = Copier
copied = Copié.
embed = Intégrer
embed-about = Collez ceci dans une page de cours. Le programme y apparaît tel qu’il est maintenant.
embed-about-exercise = Collez ceci dans une page de cours. L’exercice y apparaît dans son état initial, sans votre réponse.
embed-code = HTML
scorm = Notes sur une plateforme de cours
scorm-about = Déposez ce paquet SCORM 1.2 sur Moodle, Canvas ou équivalent. Il affiche le labo depuis cette adresse et transmet la meilleure note de chaque étudiant.
scorm-download = Télécharger le paquet SCORM
link-too-long = C’est trop pour un lien, limité à { $most } caractères. Retirez les gros fichiers de données, ou publiez le tout comme leçon à une adresse.
link-cut = Ce lien est tronqué. Redemandez-le et copiez-le jusqu’au bout.
link-changed = Ce lien est abîmé : des caractères ont été modifiés ou perdus. Redemandez-le.
link-foreign-character = Ce lien est abîmé : il contient `{ $character }`, absent de tout lien du labo. Une messagerie l’a peut-être coupé en plusieurs lignes.
link-bad-content = Ce lien ne décrit pas un programme : { $reason }
link-bad-work = Ce lien n’a aucun fichier, ou a un nom de fichier impossible, ou un nombre de rangs qui n’est pas entre 1 et { $most }.
format-too-new = Ceci est au format { $format }, inconnu de cette version du labo. Rechargez la page ou utilisez un labo plus récent.

my-work = Mon travail
progress = Exercices réussis : { $passed } sur { $total }.
drafts = Brouillons
drafts-about = Chaque modification est enregistrée dans ce navigateur, et nulle part ailleurs.
drafts-may-not-last = Le navigateur peut supprimer les brouillons. Safari le fait après sept jours sans visite et, dans une page de cours, dès qu’on le quitte. Exportez ce que vous voulez garder.
work-may-not-last = Ce navigateur peut oublier votre travail.
draft-open = ouvert
draft-delete = Supprimer ce brouillon
draft-delete-question = Supprimer le brouillon de « { $title } » ({ $time }) ? C’est définitif.
draft-forked = Un autre onglet a aussi modifié ce brouillon. Les deux versions sont conservées dans Mon travail.
draft-without-files = Le navigateur n’a plus `{ $names }` de ce brouillon. Refaites l’import.
storage-blocked = Ce navigateur bloque le stockage ici : votre travail sera perdu quand vous quitterez la page. Exportez-le pour le garder.
storage-full = Le stockage du navigateur est plein : vos dernières modifications seront perdues quand vous quitterez la page. Exportez-les, ou supprimez d’anciens brouillons dans Mon travail.
export = Exporter mon travail
export-without-files = L’export est enregistré sans `{ $names }`, car il est limité à { $megabytes } Mio. Téléchargez ce qui manque depuis son onglet.
import = Importer un travail
imported = Brouillons ajoutés : { $count }. Rien n’a été remplacé.
export-unreadable = Ce fichier ne vient pas de « Exporter mon travail », ou il est abîmé : { $reason }

offline = Hors ligne
offline-keep = Tout télécharger
offline-about = Les compilateurs et toutes les leçons font environ { $megabytes } Mo.
offline-fetching = Téléchargement : { $percent } %
offline-ready = Terminé : le labo fonctionne maintenant ici hors ligne.
offline-no-room = Le navigateur n’a pas la place de garder tout le labo. Libérez de l’espace disque et réessayez.
offline-impossible = Cette page ne peut pas être conservée : il faut une adresse https et un navigateur qui lui autorise le stockage.

own-lesson = Ouvrir votre propre leçon
own-lesson-about = Choisissez `lesson.md` avec ses programmes, ou un zip de l’ensemble.
own-lesson-files = Choisir les fichiers
own-lesson-address = Ou donnez son adresse
own-lesson-open = Ouvrir
unknown-lesson = Aucune leçon ne s’appelle `{ $name }`.
fetch-offline = Une partie du labo n’a pas pu être téléchargée. Vérifiez le réseau et réessayez.
fetch-unreachable = Impossible de télécharger `{ $address }`. Vérifiez le réseau et l’adresse. Une leçon sur un autre site a besoin de l’en-tête `Access-Control-Allow-Origin`.
fetch-refused = Pour `{ $address }`, le serveur a répondu par le code { $status }.
files-too-large = Ces fichiers dépassent les { $megabytes } Mio permis pour une leçon, un lien ou un rendu.
zip-damaged = `{ $name }` est abîmé, protégé par un mot de passe, ou n’est pas un zip ordinaire.
zip-not-written = Le zip n’a pas pu être écrit ({ $reason }).
lesson-too-long-for-link = Cette leçon est trop grande pour un lien. Pour la partager, publiez-la à sa propre adresse.
lesson-no-document = Une leçon a besoin d’un fichier Markdown, comme `lesson.md`.
lesson-no-settings = Une leçon commence par ses réglages, entre deux lignes `+++`.
lesson-bad-toml = Les réglages ne sont pas du TOML valide : { $reason }
lesson-pasted-character = Cette ligne contient le caractère `{ $character }` ({ $code }), que les traitements de texte insèrent. Tapez à sa place un guillemet droit, un tiret ou une espace ordinaire.
lesson-unknown-setting = `{ $name }` n’est pas un réglage ici. Les réglages sont : { $known }.
lesson-missing-setting = Le réglage `{ $name }` est absent ou vide.
lesson-bad-value = Écrivez `{ $name }` ainsi : `{ $name } = { $example }`
lesson-bad-choice = `{ $name }` ne peut pas valoir `{ $word }`. Choisissez parmi : { $choices }.
lesson-out-of-range = `{ $name }` doit être entre { $least } et { $most }.
lesson-no-program = `files` ne cite aucun programme C, C++ ou Python.
lesson-no-exercise = Cette leçon n’est pas un exercice : il n’y a rien à corriger.
lesson-missing-file = Le fichier `{ $name }` manque. Il doit accompagner la leçon, sous ce nom exact.
lesson-stray-solution = `{ $name }` n’est la solution d’aucun fichier de `files`. La solution de `sum.c` s’appelle `sum.solution.c`.
lesson-no-title = Le texte doit commencer par un titre, comme `# My lesson`.
lesson-not-unicode = Cette ligne n’est pas du texte Unicode. Enregistrez le fichier en UTF-8.
lesson-too-deep = Listes, citations et emphases s’imbriquent ici sur plus de { $most } niveaux.
lesson-hint-count = Indices dans cette traduction : { $found }. Indices dans la leçon : { $wanted }. Il en faut autant.

## Setting work, and the cases of an exercise

sort-assignment = Devoir
exercise-rules = Règles
cases = Cas
case-right = Correct.
case-weight = Poids : { $weight }
case-on-show = Son exécution est affichée ci-dessous
case-run = Exécuter ce cas
verdict-points = Pas encore. Points : { $right } sur { $total }.
passed-before = ✓ Vous avez réussi cet exercice.
passed-other-version = Vous avez réussi une autre version de cet exercice. Vérifiez à nouveau votre réponse.
exercise-changed = Cet exercice a changé depuis votre dernière visite. Relisez-le. Votre travail précédent est dans Mon travail.
course-length = Un cours énumère de 1 à { $most } leçons, une par ligne.
plan = Créer un exercice
plan-about = Pour les enseignants : le programme affiché en devient la solution.
plan-blanks = Cochez les lignes que les étudiants doivent écrire. Maj coche une plage.
plan-title = Titre
plan-text = L’énoncé, en Markdown
plan-hints = Indices, un par ligne
plan-stdin = Entrée
plan-weight = Poids
plan-hidden = Caché
plan-add-case = Ajouter un cas
plan-remove-case = Retirer ce cas
plan-tolerance = Tolérance relative (facultatif)
plan-require = Appels MPI exigés (facultatif)
plan-balanced = Le travail doit être réparti entre les rangs
plan-try = Essayer comme un étudiant
plan-checking = Vérification que votre solution réussit et que le programme de départ échoue…
plan-clear = Vider le formulaire
plan-clear-question = Effacer le texte, les coches et les cas ? C’est irréversible.
plan-edit = Modifier l’exercice
plan-edit-solution = Modifier la solution
plan-no-title = Donnez un titre à l’exercice.
plan-no-blank = Cochez au moins une ligne de code.
plan-no-open-case = Il faut aux étudiants au moins un cas non caché.
plan-no-count = Les rangs et les poids sont des entiers, et « { $text } » n’en est pas un.
plan-no-number = La tolérance est un nombre tel que 0.001, et « { $text } » n’en est pas un.
plan-unclosed-quote = Un guillemet n’est pas fermé dans `{ $text }`.
plan-name-taken = L’exercice a besoin du nom `{ $name }`. Renommez ce fichier.
teachers-copy-about = Ceci est la copie de l’enseignant, et l’adresse de la page contient aussi sa solution. Ne transmettez pas cette adresse.
hand-out = Distribuer
share-answer = Inclure ma réponse dans le lien
share-built-in = Les solutions des exercices du labo sont publiques.
share-hosted-solution = Quiconque reçoit ceci peut lire la solution et les cas cachés à l’adresse de l’exercice. Téléchargez la copie des étudiants dans Partager, et publiez-la à la place.
share-preparing = Exécution de la solution, pour créer la copie des étudiants…
share-students-copy = Ceci distribue la copie des étudiants, sans la solution ni les cas cachés.
share-no-copy = La copie des étudiants n’a pas pu être créée.
copies = En fichiers
copies-about = Gardez la copie de l’enseignant : elle sert à noter la classe.
copy-teacher = Télécharger la copie de l’enseignant
copy-students = Télécharger la copie des étudiants
embed-origin = L’adresse de votre page de cours, si un script doit y recevoir les notes (facultatif)
embed-bad-origin = Écrivez une adresse telle que `https://course.example`. D’ici là, aucune page ne reçoit les notes.
