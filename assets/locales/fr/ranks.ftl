# French: a model-written translation.

collectives-differ = Le rang { $rank } appelle { $function } là où le rang { $other } appelle { $other_function }
    .help = tous les rangs d’un communicateur doivent appeler les mêmes collectives dans le même ordre. Cherchez une collective dans un `if (rank == …)`, ou dans une boucle qui tourne davantage sur certains rangs.
collective-never-joined = Le rang { $rank } appelle { $function }, mais { $count ->
        [1] le rang { $absent } ne le fait jamais
       *[other] les rangs { $absent } ne le font jamais
    }
    .help = chaque rang d’un communicateur doit en appeler chaque collective, qu’il envoie ou qu’il reçoive.
roots-differ = { $function } a pour racine { $root } sur le rang { $rank }, mais { $other_root } sur le rang { $other }
    .help = tous les rangs doivent désigner la même racine. Ce n’est pas le rang de l’appelant.
ops-differ = { $function } combine avec { $op } sur le rang { $rank }, mais avec { $other_op } sur le rang { $other }
    .help = tous les rangs doivent donner la même opération. Pour deux résultats, faites deux appels.
amounts-differ = Dans { $function }, le rang { $sender } envoie { $sent_count } × { $sent_type } ({ $sent_bytes } octets) au rang { $receiver }, qui attend { $expected_count } × { $expected_type } ({ $expected_bytes } octets)
    .help = dans une collective, les deux quantités doivent être égales. On compte ce qui va à un rang ou vient d’un rang, pas le total.
reduction-lengths-differ = Dans { $function }, le rang { $sender } fournit { $sent_count } × { $sent_type } ({ $sent_bytes } octets), mais le rang { $receiver } combine { $expected_count } × { $expected_type } ({ $expected_bytes } octets)
    .help = une réduction opère élément par élément : tous les rangs doivent donner le même nombre et le même type.
collective-types-differ = Dans { $function }, le rang { $sender } envoie { $sent_count } × { $sent_type } au rang { $receiver }, qui attend { $expected_count } × { $expected_type }
    .help = MPI ne convertit pas les valeurs. Les deux côtés doivent décrire la même suite de types de base.
collective-type-names-differ = Dans { $function }, le rang { $sender } envoie { $sent_type } au rang { $receiver }, qui attend { $expected_type }
    .help = ils coïncident ici, mais pas forcément sur une autre machine. Utilisez le même type de données des deux côtés.

deadlock-in-circle = Interblocage : { $count ->
        [1] le rang { $ranks } s’attend lui-même
       *[other] les rangs { $ranks } s’attendent mutuellement
    }
    .help = un rang qui attend ne peut pas atteindre l’appel dont un autre a besoin. Changez l’ordre d’un côté, ou utilisez MPI_Sendrecv ou des appels non bloquants.
deadlock-on-absent = Interblocage : le rang { $rank } attend dans { $function } { $count ->
        [1] le rang { $absent }, qui a
       *[other] les rangs { $absent }, qui ont
    } terminé
    .help = chaque réception demande un envoi de même communicateur et de même étiquette, chaque envoi une réception, et chaque collective un appel sur tous les rangs.
waits-to-receive = Le rang { $rank } attend dans { $function }, ligne { $line }, un message { $peer ->
    [none] de n’importe quel rang
   *[other] du rang { $peer }
}{ $tag ->
    [none] { "" }
   *[other] { " " }avec l’étiquette { $tag }
}.
waits-to-send = Le rang { $rank } attend dans { $function }, ligne { $line }, que le rang { $peer } reçoive son message.
waits-for-others = Le rang { $rank } attend dans { $function }, ligne { $line }, { $count ->
    [1] le rang { $peers }
   *[other] les rangs { $peers }
}.
waits-likewise = { $count ->
    [1] Le rang { $ranks } attend
   *[other] Les rangs { $ranks } attendent
} aussi à cette ligne.
waits-in-finalize = { $count ->
    [1] Le rang { $ranks } a
   *[other] Les rangs { $ranks } ont
} atteint MPI_Finalize.
has-ended = { $count ->
    [1] Le rang { $ranks } a
   *[other] Les rangs { $ranks } ont
} terminé.
request-started-at = Cette requête vient de { $function }, ligne { $line }.
polls-in-vain = Sa boucle teste sans cesse dans le même état : seul un message pourrait y mettre fin.
too-large-to-buffer = C’est encore une question de mise en tampon : le message fait { $bytes } octets, et le labo ne met en tampon un envoi standard que jusqu’à { $kibibytes } Kio.
    .help = avec de plus petits messages, le programme semblerait marcher, mais MPI ne promet jamais la mise en tampon.
near-miss-tag = Le rang { $sender } a bien envoyé un message ligne { $line }, mais avec l’étiquette { $sent }, et le rang { $rank } demande l’étiquette { $wanted }.
    .help = donnez la même étiquette à l’envoi et à la réception, ou recevez avec MPI_ANY_TAG.
near-miss-source = Le rang { $sender } lui a bien envoyé un message ligne { $line }, mais le rang { $rank } demande la source { $wanted }.
    .help = la source est le rang de l’émetteur, ou MPI_ANY_SOURCE.
near-miss-communicator = Le rang { $sender } a bien envoyé un message ligne { $line }, mais sur un autre communicateur que celui où reçoit le rang { $rank }.
    .help = un message ne quitte jamais son communicateur.
near-miss-collective = Le rang { $sender } a appelé ligne { $line } une collective que le rang { $rank } n’a pas rejointe.
    .help = une réception ne correspond jamais à une collective : tous les rangs doivent appeler la collective elle-même.
near-miss-destination = Le rang { $sender } a bien envoyé un tel message ligne { $line }, mais au rang { $receiver } et non au rang { $rank }.
    .help = vérifiez la destination de cet envoi.
ranks-of-world = Ce sont les rangs dans MPI_COMM_WORLD. Le communicateur de l’appel les numérote autrement.
schedule-not-followed = Le programme n’a pas suivi l’ordre demandé pour cette exécution, ce qui est peut-être la cause.
more-ranks-wait = { $count ->
    [1] Un autre rang attend.
   *[other] { $count } autres rangs attendent.
}

needs-send-buffered = { $function } n’a rendu la main sur le rang { $rank } que parce que son message a été mis en tampon. Sinon, c’est l’interblocage :
    .help = un envoi standard peut attendre sa réception, et le fait sur un cluster dès quelques Kio. Recevez d’abord d’un côté, ou utilisez MPI_Sendrecv ou MPI_Isend.
needs-loose-collective = { $function } n’a rendu la main sur le rang { $rank } que parce qu’il n’a pas attendu les autres rangs. S’il attend, c’est l’interblocage :
    .help = toute collective peut attendre que tous les rangs l’aient appelée. Faites les collectives et les messages dans le même ordre sur tous les rangs.
would-wait = Le rang { $rank } attendrait le rang { $peer } dans { $function }, ligne { $line }.
sends-pile-up = { $function } sur le rang { $rank } a { $messages } messages ({ $mebibytes } Mio) d’avance sur les réceptions du rang { $peer }
    .help = MPI doit tous les mettre en tampon, et un cluster ralentit ou manque de mémoire. Utilisez MPI_Ssend, ou faites répondre le récepteur de temps en temps.
hashes-differ = Plusieurs rangs appellent `hash` sur des chaînes, et le résultat concerne ici d’autres rangs. Chaque rang obtient une autre valeur pour la même chaîne.
    .help = chaque processus Python sale à sa façon le hachage des chaînes, sauf si PYTHONHASHSEED est fixé pour tous. Utilisez une fonction fixe, comme `zlib.crc32(word.encode())`.
set-orders-differ = Plusieurs rangs prennent les éléments d’un même ensemble de chaînes dans l’ordre de cet ensemble, qui peut changer d’un rang à l’autre.
    .help = chaque processus Python sale à sa façon le hachage des chaînes, sauf si PYTHONHASHSEED est fixé pour tous. Si les rangs doivent s’accorder sur l’ordre, utilisez `sorted`.
race-harmless = { $function } sur le rang { $rank } a pris le message du rang { $taken }, mais MPI_ANY_SOURCE aurait pu prendre celui du rang { $other }
    .help = ce n’est pas un problème si l’ordre est sans importance. Le statut indique qui a envoyé le message.
run-failing-schedule = Exécuter l’ordre qui échoue
race-fails = { $function } sur le rang { $rank } a pris le message du rang { $taken }, mais MPI_ANY_SOURCE peut prendre celui du rang { $other }, et le programme échoue alors :
    .help = l’ordre d’arrivée des messages tient du hasard. Précisez la source, ou donnez des étiquettes différentes aux messages de rôles différents.
