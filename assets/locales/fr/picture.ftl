# French: a model-written translation.

rank-word = Rang
root = racine
unnamed-buffer = tampon
zoom-fit = Ajuster
unit-bytes = { $amount } o
unit-kilobytes = { $amount } ko
unit-megabytes = { $amount } Mo
unit-gigabytes = { $amount } Go
unit-microseconds = { $amount } µs
unit-milliseconds = { $amount } ms
unit-seconds = { $amount } s
fact-lines = { $count ->
    [1] ligne { $list }
   *[other] lignes { $list }
}
fact-messages = { $count ->
    [one] { $count } message
   *[other] { $count } messages
}

heading-before = AVANT
heading-after = APRÈS
heading-old = ANC. VALEURS
name-in-place = { $name } (en place)
name-window = { $name } (fenêtre)
name-buffer-at = tampon à { $name }
no-elements = aucun élément
cell-index = indice { $index }
group-title = { $name } : { $ranks }
rank-in-group = local { $rank }
root-keeps = la racine garde sa part
only-root-receives = seule la racine reçoit
part-to-rank = au rang { $rank }
part-to = à { $rank }
part-from-rank = du rang { $rank }
part-from = de { $rank }
counts-title = Les parts de « { $name } » sur le rang { $rank }
counts-count = Nombre
counts-displacement = Déplacement
fact-amount = { $count } × { $datatype }
fact-amount-each = { $count } × { $datatype } par rang
fact-root = racine { $rank }
fact-root-in-group = racine { $local } dans { $name } = { $ranks }
fact-tag = étiquette { $tag }
legend-badge = le rang d’où vient la valeur
legend-part = le rang où va une part, ou d’où elle vient
legend-rounded = arrondi : sélectionnez une case pour tous ses chiffres
legend-gap = mémoire que l’appel saute
legend-out-of-bounds = hors de la variable
legend-unsent = non envoyé
legend-untouched = non écrit par MPI
legend-never-arrived = jamais arrivé
legend-unrecorded = non enregistré
legend-hidden = masqué
legend-heat = plus intense = plus grand, de { $least } à { $most }
legend-sampled = mi-hauteur : connu par un seul échantillon
explain-predict = Que contiendront les tampons de droite ? Décidez, puis affichez le résultat.
explain-no-elements = Aucun élément n’arrive nulle part à cette étape.
explain-out-of-bounds = `{ $name }` est hors de la variable : l’appel atteint une mémoire qui n’en fait pas partie.
explain-one-sided = Un appel unilatéral ne fait que lancer le transfert : le résultat est là après la synchronisation suivante.
explain-gap = L’appel saute `{ $name }`.
explain-unrecorded = `{ $name }` a pris part à l’appel, mais sa valeur n’a pas été enregistrée.
explain-cut = Sur { $length } éléments, { $recorded } ont été enregistrés un à un.
explain-left-out = { $count ->
    [one] { $count } autre tampon de cette étape n’est pas dessiné.
   *[other] { $count } autres tampons de cette étape ne sont pas dessinés.
}
explain-text = En texte, le tampon se lit `{ $text }`.
explain-nonblocking = Un appel non bloquant ne fait que lancer le transfert : le résultat est là après son attente.
explain-goes-nowhere = Aucun élément enregistré ne provient de `{ $name }`.
explain-to-file = Cette valeur est écrite dans le fichier.
explain-from-file = Cette valeur a été lue dans le fichier.
explain-goes-to = Cette valeur est copiée dans `{ $name }` ({ $ranks }).
explain-goes-into = Cette valeur entre dans le calcul de `{ $name }` ({ $ranks }).
explain-never-arrived = L’appel ne s’est jamais terminé : on ne sait pas si quelque chose est arrivé dans `{ $name }`.
explain-untouched = MPI n’a pas écrit `{ $name }`, qui vaut toujours { $old }, comme avant l’appel.
explain-copied = Le rang { $to } a reçu ceci de `{ $source }` du rang { $from }.
explain-own = Le rang { $rank } a reçu ceci de son propre `{ $source }`.
explain-in-place = C’est la part du rang { $rank } lui-même, déjà en place.
explain-source-unrecorded = Cette valeur vient du rang { $from }.
explain-sources-unrecorded = Les valeurs dont elle provient n’ont pas été enregistrées.
explain-scan = Un scan donne à chaque rang le résultat jusqu’à lui inclus. Le rang { $rank } combine donc : { $ranks }.
explain-exscan = Un scan exclusif donne à chaque rang le résultat de ceux qui le précèdent. Le rang { $rank } combine donc : { $ranks }.
explain-tie = Il y a égalité à { $value } ({ $ranks }), ce qui ne change rien au résultat.
explain-tie-index = Il y a égalité à { $value } ({ $ranks }), donc le plus petit indice l’emporte : { $index }.
explain-op-sum = Les valeurs à cette position ({ $ranks }) sont additionnées.
explain-op-prod = Les valeurs à cette position ({ $ranks }) sont multipliées.
explain-op-max = Le rang { $rank } a la plus grande valeur à cette position.
explain-op-min = Le rang { $rank } a la plus petite valeur à cette position.
explain-op-maxloc = Le rang { $rank } a la plus grande valeur, { $value }, et son indice { $index } l’accompagne.
explain-op-minloc = Le rang { $rank } a la plus petite valeur, { $value }, et son indice { $index } l’accompagne.
explain-pair-maxloc = La paire du rang { $rank } a la plus grande valeur : c’est le résultat, avec son indice. En cas d’égalité, le plus petit indice l’emporte.
explain-pair-minloc = La paire du rang { $rank } a la plus petite valeur : c’est le résultat, avec son indice. En cas d’égalité, le plus petit indice l’emporte.
explain-op-land = Le résultat vaut 1 seulement si aucune valeur n’est nulle.
explain-op-lor = Le résultat vaut 1 si au moins une valeur est non nulle.
explain-op-lxor = Le résultat vaut 1 si un nombre impair de valeurs sont non nulles.
explain-op-band = Un bit du résultat vaut 1 seulement s’il vaut 1 dans toutes les valeurs.
explain-op-bor = Un bit du résultat vaut 1 s’il vaut 1 dans au moins une valeur.
explain-op-bxor = Un bit du résultat vaut 1 s’il vaut 1 dans un nombre impair de valeurs.
explain-op-user = `{ $op }` combine les valeurs dans cet ordre : { $ranks }.
describe-before = Le rang { $rank } envoie `{ $name }` : { $values }
describe-after = Ensuite, `{ $name }` contient sur le rang { $rank } : { $values }
describe-old = Avant l’appel, `{ $name }` contenait sur le rang { $rank } : { $values }
describe-hidden = Le résultat dans `{ $name }` sur le rang { $rank } est masqué.
describe-never-arrived = Rien n’est arrivé dans `{ $name }` sur le rang { $rank }.
describe-part = Part du rang { $rank } : nombre { $count }, déplacement { $displacement }.

pause-heading = Temps passé dans l’appel par chaque rang
never-returned = jamais revenu
explain-never-returned = L’exécution s’est arrêtée pendant cet appel.
explain-barrier = Une barrière ne transfère aucune donnée. Aucun rang n’en sort avant l’arrivée du dernier.
explain-finalize = Ici, le programme a fini d’utiliser MPI.
explain-no-buffers = Aucun tampon n’a été enregistré dans cette exécution.
explain-no-data = `{ $call }` ne transfère aucune donnée du programme.
explain-to-nobody = Un envoi ({ $ranks }) a pour destination MPI_PROC_NULL : il ne transfère rien.
explain-from-nobody = Une réception ({ $ranks }) a pour source MPI_PROC_NULL : elle laisse son tampon tel quel.
explain-groups = Chaque cadre est un nouveau communicateur. Un disque est un rang de MPI_COMM_WORLD, avec en dessous son rang dans le nouveau.
explain-no-group = Le résultat est MPI_COMM_NULL pour : { $ranks }.
describe-pause = Rang { $rank } dans `{ $call }` : { $time }
timeline-key = trait : calcul · pointillé : attente · plein : appel
timeline-waits = attend
timeline-from = à { $time }
describe-step = Étape { $step } : `{ $calls }` ({ $ranks })

round = TOUR { $number }
round-result = RÉSULTAT
round-message = rang { $from } → rang { $to }, { $size }
fact-rounds = { $count ->
    [one] { $count } tour
   *[other] { $count } tours
}
rounds-not-collective = Cette vue montre les messages internes à une collective, comme `MPI_Bcast` ou `MPI_Reduce`. Cette étape n’en est pas une.
rounds-none = Aucun message entre rangs n’a été enregistré dans cet appel.
explain-round = Le tour { $number } compte { $count } { $count ->
    [one] message
   *[other] messages
}{ $unlisted ->
    [0] { "" }
    [one] , dont { $unlisted } non listé
   *[other] , dont { $unlisted } non listés
}. Sélectionnez un tour pour voir ce que portent ses messages.
describe-round = Tour { $number }, de rang à rang : { $list }

datatype-none = Cette étape n’a pas de tampon, donc pas de type de données.
datatype-one = Un élément de « { $name } », octet par octet
datatype-in = Appliqué à « { $name } » sur le rang { $rank }
datatype-gap = trou
datatype-padding = rempliss.
datatype-more = etc.
datatype-next = le suivant commence ici
datatype-item = élément { $number } dès l’octet { $start }
datatype-rest = { $count ->
    [one] { $count } autre élément
   *[other] { $count } autres éléments
}
fact-size = taille { $bytes } o
fact-extent = étendue { $bytes } o
fact-lower-bound = borne inf. { $bytes }
legend-block = données envoyées
legend-type-gap = sauté (largeurs non à l’échelle)
explain-type-dense = Un élément de `{ $name }` contient { $size } octets de données, sans trou. Le suivant commence { $extent } octets plus loin.
explain-type-gaps = Un élément de `{ $name }` contient { $size } octets de données, mais s’étend sur { $extent } : MPI saute les trous. Le suivant commence { $extent } octets plus loin.
explain-type-interleaves = Un élément de `{ $name }` contient { $size } octets de données. Son étendue n’est que de { $extent } octets : le suivant commence avant sa fin, et ils s’entrelacent.
explain-left-out-members = `{ $name }` omet ces membres de la structure : { $list }.
describe-type = `{ $name }` a pour taille { $size }, pour étendue { $extent } et pour borne inférieure { $bound }, en octets.
describe-block = À l’octet { $offset } : { $count } × `{ $datatype }`

requests-none = Cette exécution n’a fait aucun appel non bloquant, comme `MPI_Isend` ou `MPI_Irecv` : elle n’a donc pas de requête.
fact-requests = { $shown } sur { $count }
request-call = { $call }, ligne { $line }
request-unfinished = jamais terminée
request-unrecorded = fin non enregistrée
request-owns-send = ne pas écrire `{ $name }` ({ $count } × { $datatype })
request-owns-recv = ne pas lire ni écrire `{ $name }` ({ $count } × { $datatype })
request-owns-nothing = ne détient aucun tampon
explain-requests = Chaque barre est une requête, de l’appel qui la lance à celui qui la termine. Entre-temps, son tampon appartient à MPI.
describe-request = Le rang { $rank } lance `{ $call }` ligne { $line } : { $owns }.
describe-request-end = `{ $call }`, ligne { $line }, la termine { $time } plus tard.
describe-request-open = Aucun appel enregistré ne la termine.

traffic-title = Qui a envoyé combien à qui
traffic-from = DE
traffic-to = VERS
legend-traffic = plus intense = plus, jusqu’à { $most }
describe-traffic = { $count ->
    [0] Le rang { $rank } n’a rien envoyé.
   *[other] Envois du rang { $rank }, par récepteur : { $list }
}
load-title = Calcul et attente
legend-computing = calcul
legend-waiting = dans MPI : attente ou transfert
describe-load = Le rang { $rank } a calculé pendant { $computing } et passé { $inside } dans des appels MPI.
sweep-cores = { $count ->
    [one] { $count } cœur
   *[other] { $count } cœurs
}
fact-cores = cette machine a { sweep-cores }
legend-ideal = idéale
explain-sweep-short = Ce programme est si court que son démarrage pèse plus que son travail. Donnez-lui plus à faire pour voir une accélération.

waits-title = Qui attend qui
waits-key = la flèche pointe vers le rang attendu
waits-ended = a terminé
describe-wait = Le rang { $rank } attend dans `{ $call }` : { $on }.
describe-ended = Le rang { $rank } a terminé.
