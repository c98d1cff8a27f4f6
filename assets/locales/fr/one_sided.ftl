# French: a model-written translation.

outside-epoch = { $function } utilise `{ $window }` hors d’une époque.
    .help = un accès se place entre deux MPI_Win_fence, entre MPI_Win_lock et MPI_Win_unlock, ou entre MPI_Win_start et MPI_Win_complete. Un fence avec MPI_MODE_NOSUCCEED n’ouvre pas d’époque.
target-not-locked = { $function } demande un verrou sur le rang { $target } de `{ $window }`, et ce rang-ci n’en a pas.
    .help = MPI_Win_lock prend le rang de la cible, pas le vôtre. Passez le même rang au lock, à l’accès, au flush et à l’unlock.
target-not-started = { $function } vise le rang { $target } de `{ $window }`, qui n’est pas dans le groupe de MPI_Win_start.
    .help = le groupe de MPI_Win_start contient les cibles, et celui de MPI_Win_post les origines.
epoch-not-open = { $function } sur `{ $window }` n’est précédé d’aucun { $opener }.
    .help = les appels vont par deux : lock et unlock, lock_all et unlock_all, start et complete, post et wait. Un flush demande un verrou.
epoch-still-open = { $function } a été appelé alors que l’époque de { $opener }, ligne { $line }, est encore ouverte sur `{ $window }`.
    .help = appelez d’abord { $closer }. Les époques d’une même fenêtre ne s’imbriquent pas.
access-not-completed = { $function } a été appelé avant qu’un fence ait terminé le { $access } de la ligne { $line } sur `{ $window }`.
    .help = un accès après MPI_Win_fence n’est terminé qu’au MPI_Win_fence suivant, que tous les rangs appellent.
lock-between-fences = { $opener } ouvre une époque sur `{ $window }` à l’intérieur de l’époque de deux fences.
    .help = pour une même phase, utilisez soit des fences, soit des verrous. Pour seulement attendre les autres rangs, appelez MPI_Barrier.
request-outside-lock = { $function } a été utilisé sans verrou.
    .help = les formes à requête sont réservées aux époques de MPI_Win_lock ou MPI_Win_lock_all. Ailleurs, utilisez MPI_Put, MPI_Get ou MPI_Accumulate.

broken-no-precede = { $function } promet par MPI_MODE_NOPRECEDE de ne rien terminer, mais le { $access } de la ligne { $line } est en cours.
    .help = MPI_MODE_NOPRECEDE est pour le fence qui ouvre une époque. Passer 0 convient toujours.
broken-no-put = { $access } écrit sur le rang { $target }, dont le { $function } a promis par MPI_MODE_NOPUT que personne ne le ferait.
    .help = ne passez MPI_MODE_NOPUT que sur les rangs dont la fenêtre n’est pas modifiée pendant l’époque. Passer 0 convient toujours.
assertions-differ = Le rang { $with } passe { $assertion } à { $function }, mais pas le rang { $without }.
    .help = tous les rangs passent { $assertion }, ou aucun. Passer 0 convient toujours.
bad-assertion = `assert` de { $function } vaut { $value }.
    .help = passez 0, ou des valeurs parmi { $choices }, combinées par `|`.
bad-lock-type = `lock_type` de { $function } vaut { $value }.
    .help = passez MPI_LOCK_SHARED ou MPI_LOCK_EXCLUSIVE. Le rang de la cible vient en second.

bad-window-size = `size` de { $function } vaut { $value }.
    .help = la taille est en octets. Un rang qui n’expose pas de mémoire passe 0.
bad-displacement-unit = `disp_unit` de { $function } vaut { $value }.
    .help = passez la taille d’un élément, comme `sizeof(int)`, ou 1 pour des déplacements en octets.
outside-window = { $function } atteint les octets { $start } à { $end } de `{ $window }` sur le rang { $target }, qui n’y a que { $size } octets.
    .help = le déplacement, { $displacement }, se compte dans l’unité de la cible, soit { $unit } { $unit ->
        [one] octet
       *[other] octets
    }. La taille passée à MPI_Win_create est en octets, pas en éléments.
not-attached = { $access } atteint une zone que le rang { $target } n’a pas attachée à `{ $window }`.
    .help = dans une fenêtre dynamique, le déplacement est une adresse que la cible obtient par MPI_Get_address, et la cible appelle d’abord MPI_Win_attach.
window-memory-gone = `{ $memory }` a été libéré ou est sorti de sa portée avant que { $function } ferme sa fenêtre `{ $window }`.
    .help = les autres rangs peuvent utiliser la mémoire d’une fenêtre jusqu’au retour de MPI_Win_free. Libérez d’abord la fenêtre, et ne la créez pas sur une variable locale d’une fonction auxiliaire.
access-to-lost-memory = { $access } atteint `{ $memory }` sur le rang { $target }, où cette mémoire a été libérée ou est sortie de sa portée.
    .help = la mémoire d’une fenêtre doit exister jusqu’à MPI_Win_free. Libérez d’abord la fenêtre, et ne la créez pas sur une variable locale d’une fonction auxiliaire.
attached-twice = La mémoire passée à { $function } chevauche une zone déjà attachée.
    .help = attachez chaque zone une seule fois, ou appelez d’abord MPI_Win_detach.
detaches-unknown = { $function } a reçu une adresse qui n’est pas attachée.
    .help = passez le même pointeur qu’à MPI_Win_attach.
wrong-flavor = { $function } demande une fenêtre issue de { $needs }.
    .help = créez la fenêtre avec { $needs }.

access-truncated = { $function } transfère { $sent } × { $sent_type } dans une place prévue pour { $room } × { $room_type }.
    .help = le nombre et le type de l’origine et ceux de la cible décrivent les mêmes éléments. En général, ils sont égaux.
access-types-differ = { $function } a { $origin } à l’origine, mais { $target } à la cible.
    .help = MPI copie les octets sans les convertir. Utilisez le même type de données des deux côtés.
access-type-names-differ = { $function } a { $origin } à l’origine, mais { $target } à la cible. Ils coïncident par chance sur cette machine.
    .help = utilisez le même type de données des deux côtés.
accumulates-own-op = { $function } ne peut pas appliquer `{ $op }`, une opération propre au programme.
    .help = les appels unilatéraux ne prennent que des opérations prédéfinies, comme MPI_SUM ou MPI_REPLACE.
accumulates-nothing = { $function } n’accepte pas MPI_NO_OP.
    .help = pour une lecture atomique, passez MPI_NO_OP à MPI_Get_accumulate ou MPI_Fetch_and_op.
accumulates-mixed-type = { $function } a reçu `{ $datatype }`, qui mêle plusieurs types prédéfinis.
    .help = tous les éléments d’une accumulation ont le même type. Faites un appel par champ.
atomic-needs-predefined = { $function } demande un type prédéfini, pas `{ $datatype }`.
    .help = pour plusieurs éléments, utilisez MPI_Get_accumulate.
compares-no-integer = { $function } n’est pas défini pour { $datatype }.
    .help = il prend un type prédéfini entier, logique ou octet.

accesses-conflict = { $access } du rang { $origin } et { $other_access } du rang { $other } (ligne { $other_line }) atteignent tous deux `{ $memory }` sur le rang { $target }, au déplacement { $displacement }, et rien ne les ordonne. Le résultat est indéfini.
    .help = les accès d’une époque se font dans un ordre quelconque, même ceux d’un seul rang, et les verrous partagés ne s’excluent pas. Séparez-les par un fence ou un flush, verrouillez avec MPI_LOCK_EXCLUSIVE, donnez à chacun son déplacement, ou utilisez MPI_Accumulate ou MPI_Fetch_and_op pour les deux.
store-conflicts = { $access } du rang { $origin } atteint `{ $memory }` sur le rang { $target }, au déplacement { $displacement }, que le rang { $target } modifie lui-même, et rien n’ordonne les deux. Le résultat est indéfini.
    .help = remplissez la fenêtre avant le fence ou la barrière qui laisse les autres commencer, et ne la modifiez de nouveau qu’une fois leurs accès achevés. Avec des verrous, le propriétaire peut aussi verrouiller son propre rang avec MPI_LOCK_EXCLUSIVE.
load-conflicts = Le rang { $target } lit son propre `{ $memory }` au déplacement { $displacement }, où écrit { $access } du rang { $origin }, et rien n’ordonne les deux. Il peut obtenir l’ancienne valeur comme la nouvelle.
    .help = lisez après le MPI_Win_fence ou le MPI_Win_wait qui achève l’accès. Avec des verrous, l’origine déverrouille ou fait un flush, puis prévient le propriétaire par un message ou par MPI_Barrier.
shared-stores-race = Les rangs { $rank } et { $other } ont tous deux écrit l’octet { $offset } de la fenêtre partagée `{ $window }`, sans synchronisation entre eux.
    .help = faites écrire à chaque rang sa propre part, et séparez les phases par MPI_Win_fence, ou par MPI_Win_sync et MPI_Barrier. Pour un compteur, utilisez MPI_Fetch_and_op : le labo ne gère pas les atomiques du C entre rangs.
shared-stores-coincide = Les rangs { $rank } et { $other } ont écrit la même valeur à l’octet { $offset } de la fenêtre partagée `{ $window }`, sans synchronisation entre eux.
    .help = c’est sans danger si les deux voulaient cette valeur, mais un compteur perd ainsi des mises à jour : utilisez MPI_Fetch_and_op.
shared-atomics = Le labo ne gère pas les opérations atomiques entre rangs, et les rangs { $rank } et { $other } ont écrit en même temps l’octet { $offset } de la fenêtre partagée `{ $window }`. La suite peut être fausse.
    .help = utilisez MPI_Fetch_and_op, MPI_Accumulate ou MPI_Compare_and_swap, qui fonctionnent ici et sur tout cluster.
