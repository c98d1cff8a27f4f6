# French: a model-written translation.

null-pointer = { $function } a reçu un pointeur nul pour `{ $argument }`.
    .help = passez l’adresse d’une variable, ou un tableau.
wild-pointer = Le pointeur passé à { $function } pour `{ $argument }` mène hors de la mémoire du programme.
    .help = vérifiez qu’il est initialisé, et qu’une variable est bien passée avec `&`.
null-status = { $function } a reçu un pointeur nul pour `{ $argument }`. Open MPI l’accepte, mais MPICH s’arrête.
    .help = si le statut ne vous sert pas, passez MPI_STATUS_IGNORE, ou MPI_STATUSES_IGNORE pour un tableau.
null-buffer = { $function } a reçu un pointeur nul pour `{ $argument }`, alors que le nombre d’éléments est { $count }.
    .help = allouez le tampon sur chaque rang qui l’utilise. Seul le tampon propre à la racine dans Scatter, Gather et Reduce peut être nul ailleurs.
outside-memory = `{ $argument }` de { $function } sort de la mémoire du programme.
    .help = vérifiez que le pointeur est initialisé, qu’une variable est bien passée avec `&`, et que le nombre d’éléments tient dans le tampon.
misplaced-in-place = MPI_IN_PLACE n’est pas permis comme `{ $argument }` de { $function } sur ce rang.
    .help = MPI_IN_PLACE remplace le tampon d’envoi (dans Scatter, celui de réception). Dans un appel avec racine, seule la racine peut le passer.
pack-overrun = { $function } a besoin de { $needed } octets de `{ $argument }`, mais il n’en reste que { $left } après `position`.
    .help = MPI_Pack_size donne la place nécessaire. Mettez `position` à 0 avant le premier Pack ou Unpack.
no-attached-room = { $function } a besoin de { $needed } octets de tampon attaché, et il y en a { $attached }.
    .help = appelez d’abord MPI_Buffer_attach, avec la taille du message plus MPI_BSEND_OVERHEAD.
already-attached = { $function } a été appelé alors qu’un autre tampon est attaché.
    .help = un rang n’a qu’un tampon à la fois. Appelez d’abord MPI_Buffer_detach.

null-handle = { $function } a reçu { $null } pour `{ $argument }`.
    .help = un handle est nul après sa libération, et sur les rangs qu’un constructeur exclut. Comparez-le à { $null } avant de l’utiliser.
bad-handle = `{ $argument }` de { $function } n’est pas un { $expected } valide.
    .help = vérifiez qu’il a été initialisé avant cet appel, et que les arguments sont dans le bon ordre.
freed-handle = `{ $argument }` de { $function } a déjà été libéré ou terminé.
    .help = libérer ou terminer un handle invalide aussi toutes ses copies.
frees-predefined = { $function } ne peut pas libérer { $name }, qui est prédéfini.
    .help = ne libérez que les handles créés par votre programme.
predefined-attribute = { $function } ne peut pas modifier un attribut prédéfini.
    .help = créez votre propre clé avec MPI_Comm_create_keyval.
wrong-request = { $function } { $needs ->
        [inactive] demande une requête persistante inactive.
        [active] demande une requête en cours.
        [generalized] demande une requête issue de MPI_Grequest_start.
       *[other] ne s’applique pas à la requête d’une collective.
    }
    .help = terminez une requête en cours par un Wait ou un Test. Seules les requêtes issues d’appels comme MPI_Send_init peuvent être relancées.
wrong-communicator = { $function } { $needs ->
        [intra] ne fonctionne pas sur un intercommunicateur.
        [inter] demande un intercommunicateur.
        [cartesian] demande un communicateur issu de MPI_Cart_create.
        [graph] demande un communicateur issu de MPI_Graph_create.
        [distributed] demande un communicateur issu de MPI_Dist_graph_create.
       *[other] demande un communicateur doté d’une topologie.
    }
    .help = un constructeur laisse l’ancien communicateur tel quel. Passez le nouveau.

negative-count = `{ $argument }` de { $function } vaut { $value }.
    .help = un nombre d’éléments ne peut pas être négatif. Vérifiez son calcul, et qu’il est initialisé sur ce rang.
out-of-range = `{ $argument }` de { $function } vaut { $value }, mais doit être entre { $low } et { $high }.
    .help = vérifiez son calcul, et l’ordre des arguments.
not-one-of = `{ $argument }` de { $function } vaut { $value }, mais doit être parmi { $choices }.
    .help = vérifiez l’ordre des arguments.
bad-rank = `{ $argument }` de { $function } vaut { $value }, mais les rangs vont ici de 0 à { $last }.
    .help = quand un voisin n’existe pas, passez MPI_PROC_NULL, ou bouclez avec `(rank + size - 1) % size`. Si le programme attend plus de rangs que { $size }, lancez-le avec davantage.
bad-root = La racine de { $function } est { $value }, mais les rangs vont ici de 0 à { $last }.
    .help = tous les rangs passent la même racine, qui est un rang du communicateur (il en a { $size }).
bad-tag = `{ $argument }` de { $function } vaut { $value }.
    .help = une étiquette est un nombre de 0 à { $largest }. Une réception peut aussi passer MPI_ANY_TAG.
misplaced-wildcard = { $function } a reçu { $wildcard } pour `{ $argument }`.
    .help = seuls une réception ou un Probe peuvent utiliser un joker. Un envoi précise sa destination et son étiquette.
repeated-rank = Le rang { $value } figure deux fois dans `{ $argument }` de { $function }.
    .help = un groupe contient chaque rang une seule fois.
not-a-subgroup = Le groupe passé à { $function } a des membres qui ne sont pas dans le communicateur.
    .help = construisez le groupe à partir de MPI_Comm_group du même communicateur.
overlapping-groups = Les deux groupes de { $function } ont un rang en commun.
    .help = `remote_leader` est le chef de l’autre groupe, désigné par son rang dans `peer_comm`.
grid-too-large = { $function } décrit { $cells } rangs, mais le communicateur en a { $size }.
    .help = lancez au moins { $cells } rangs, ou laissez MPI_Dims_create choisir les tailles.
grid-does-not-divide = { $function } ne peut pas disposer { $nodes } rangs avec des tailles dont le produit est { $fixed }.
    .help = le produit des tailles doit être le nombre de rangs. MPI_Dims_create ne remplit que celles qui valent 0 : mettez-les d’abord à 0.
bad-info-text = `{ $argument }` de { $function } est vide ou dépasse { $longest } caractères.
    .help = raccourcissez-le.
no-such-info-key = { $function } ne trouve pas la clé `{ $key }`.
    .help = MPI_Info_get indique si une clé est présente.

uncommitted = { $function } a reçu pour `{ $argument }` un type de données non validé.
    .help = appelez MPI_Type_commit sur un type dérivé avant de communiquer avec.
type-too-large = Le type de données de { $function } est trop grand, ou trop imbriqué.
    .help = vérifiez ses nombres d’éléments, ses pas et ses déplacements.
no-contents = { $function } a reçu un type prédéfini, qui n’a pas de contenu.
    .help = interrogez d’abord MPI_Type_get_envelope : pour un type prédéfini, le combiner est MPI_COMBINER_NAMED.
unknown-representation = { $function } ne connaît pas la représentation `{ $name }`.
    .help = l’empaquetage utilise "external32". Les fichiers utilisent "native" ou "external32".
op-not-defined = { $op } n’est pas défini pour { $datatype }.
    .help = MPI_SUM, MPI_PROD, MPI_MAX et MPI_MIN demandent des nombres ; les opérations logiques et bit à bit, des entiers.
op-on-pairs = { $op } n’est pas défini pour { $datatype }, qui est une paire formée d’une valeur et d’un indice.
    .help = le type de données de la valeur seule est { $single }. Les paires servent à MPI_MAXLOC et MPI_MINLOC.
op-needs-pairs = { $op } demande des paires valeur-indice, pas { $datatype }.
    .help = réduisez une structure formée de la valeur et d’un int, avec un type paire comme MPI_DOUBLE_INT ou MPI_2INT. Pour la valeur seule, utilisez MPI_MAX ou MPI_MIN.
op-on-derived-type = { $op } n’est pas défini pour un type dérivé.
    .help = réduisez les éléments de base, avec leur propre type et un nombre plus grand, ou écrivez l’opération avec MPI_Op_create.
op-only-for-windows = { $op } ne peut pas servir dans { $function }.
    .help = cette opération est réservée aux appels unilatéraux comme MPI_Accumulate.
op-on-characters = La norme ne définit pas { $op } pour { $datatype }, destiné au texte. MPICH l’accepte.
    .help = pour de petits nombres, utilisez MPI_SIGNED_CHAR ou MPI_UNSIGNED_CHAR.

truncated = Le message du rang { $sender } contient { $elements } × { $datatype } ({ $sent } octets), mais la réception en accepte { $count } ({ $room } octets).
    .help = le nombre d’éléments d’une réception est un maximum. Prenez au moins celui de l’émetteur, ou interrogez d’abord MPI_Probe et MPI_Get_count.
types-differ = Le rang { $sender } a envoyé { $sent }, mais la réception attend { $expected }.
    .help = MPI copie les octets sans les convertir. Utilisez le même type de données des deux côtés.
type-names-differ = Le rang { $sender } a envoyé { $sent }, mais la réception attend { $expected }. Ils coïncident par chance sur cette machine.
    .help = utilisez le même type de données des deux côtés.
ready-send-too-early = Un envoi en mode ready du rang { $sender } est arrivé avant que sa réception soit postée.
    .help = MPI_Rsend n’est permis que si l’on sait la réception déjà postée. MPI_Send convient toujours.
collective-amount = Dans { $function }, un autre rang a envoyé { $sent } octets alors que celui-ci en attend { $expected }.
    .help = les quantités doivent être égales. Dans Scatter, Gather et Alltoall, chaque nombre s’entend par rang, pas au total.
groups-differ = Le rang { $other } est dans ce groupe, mais en a passé un autre à { $function }.
    .help = tous les membres d’un groupe passent ce même groupe.
topologies-differ = Le rang { $other } a décrit une autre topologie à { $function }.
    .help = tous les rangs passent les mêmes tailles, périodicités ou arêtes.

before-init = { $function } a été appelé avant MPI_Init.
    .help = appelez d’abord MPI_Init, au début de `main`.
after-finalize = { $function } a été appelé après MPI_Finalize.
    .help = appelez MPI_Finalize en dernier.
clock-outside-mpi = { $function } a été appelé avant MPI_Init ou après MPI_Finalize. Certaines bibliothèques MPI s’arrêtent alors.
    .help = placez l’appel entre les deux.
init-twice = MPI a déjà été démarré, donc { $function } échoue.
    .help = un programme appelle MPI_Init une fois, et ne peut pas redémarrer après MPI_Finalize.
no-finalize = Ce rang s’est terminé sans appeler MPI_Finalize.
    .help = chaque rang appelle MPI_Finalize avant de finir. Pour arrêter tous les rangs après une erreur, appelez MPI_Abort.
aborted = Le programme a appelé MPI_Abort avec le code { $code }.
    .help = MPI_Abort arrête tous les rangs. La sortie dit peut-être pourquoi.
callback-failed = Une fonction rappelée par { $function } a renvoyé le code d’erreur { $code }.
    .help = une fonction de rappel renvoie MPI_SUCCESS quand tout va bien.
raised = Le programme a signalé le code d’erreur { $code } avec { $function }.
    .help = le gestionnaire d’erreurs par défaut arrête l’exécution.
unreceived-message = Un message du rang { $sender } au rang { $receiver }, d’étiquette { $tag } et de { $bytes } octets, n’a jamais été reçu.
    .help = chaque envoi doit être reçu avant MPI_Finalize. Vérifiez les bornes de boucle, la source et l’étiquette du récepteur.
unfinished-request = La requête de { $started } n’a pas été terminée avant MPI_Finalize.
    .help = terminez chaque requête avec MPI_Wait ou MPI_Waitall. Donnez à chaque appel sa propre variable de requête.
request-overwritten = La requête de { $started } est perdue : { $by }, ligne { $line }, en range une autre dans la même variable avant qu’elle soit terminée.
    .help = MPI_Wait ne termine que la dernière requête rangée dans la variable. Utilisez un tableau avec un élément par appel, et MPI_Waitall.
frees-active-receive = { $function } libère une réception encore en cours : le programme ne saura pas quand ses données sont arrivées.
    .help = terminez-la plutôt avec MPI_Wait.
leaked = Ce que { $made } a créé ici n’a jamais été libéré.
    .help = appelez { $free } quand vous n’en avez plus besoin.

old-name = { $function } a été retiré de MPI 3. Il fonctionne ici, mais Open MPI le refuse.
    .help = la forme actuelle est { $modern }.
old-bound-marker = MPI_LB et MPI_UB ont été retirés de MPI 3. Ils fonctionnent ici, mais Open MPI les refuse.
    .help = fixez les bornes d’un type avec MPI_Type_create_resized.
unsupported = Le labo ne prend pas en charge { $function }.
    .help = votre programme n’est pas en faute. « Lancer sur un cluster » vous donne les fichiers pour l’exécuter avec un vrai MPI.
unsupported-service = Le labo ne prend pas en charge ceci : { $what }
    .help = votre programme n’est pas en faute. Retirez cet appel, ou exécutez le programme sur un cluster.
program-fault = Le programme s’est arrêté de lui-même : { $what }
    .help = la sortie en dit peut-être plus.
out-of-memory = { $function } a besoin de { $bytes } octets, plus qu’il n’en reste à ce rang.
    .help = réduisez les tableaux, ou libérez ceux qui ne servent plus.
too-many-handles = { $function } ne peut plus créer de { $expected } : il en existe plus d’un million.
    .help = libérez ou terminez ceux qui ne servent plus.
