shared-across-nodes = { $function } demande des rangs d’un même nœud, mais le rang { $rank } est sur node{ $node } et le rang { $other } sur node{ $other_node }
    .help = les nœuds ne partagent pas de mémoire. Créez un communicateur par nœud avec MPI_Comm_split_type et MPI_COMM_TYPE_SHARED, et allouez-y la fenêtre.

deadlock-of-many-on-absent = Interblocage : les rangs { $ranks } attendent dans { $function } { $count ->
        [1] le rang { $absent }, qui a
       *[other] les rangs { $absent }, qui ont
    } terminé
    .help = { deadlock-on-absent.help }
many-wait-to-receive = Les rangs { $ranks } attendent dans { $function }, ligne { $line }, un message { $peer ->
    [none] de n’importe quel rang
   *[other] du rang { $peer }
}{ $tag ->
    [none] { "" }
   *[other] { " " }avec l’étiquette { $tag }
}.
many-wait-to-send = Les rangs { $ranks } attendent dans { $function }, ligne { $line }, que le rang { $peer } reçoive leurs messages.
many-wait-for-others = Les rangs { $ranks } attendent dans { $function }, ligne { $line }, { $count ->
    [1] le rang { $peers }
   *[other] les rangs { $peers }
}.
many-wait-for-one-each = Les rangs { $ranks } attendent dans { $function }, ligne { $line }, chacun un rang : { $pairs }.
many-wait-inside-collective = Les rangs { $ranks } s’attendent mutuellement à l’intérieur de { $function }, ligne { $line }.
    .help = tous les rangs doivent donner à une collective le même communicateur, la même racine et la même quantité de données. Le mode Vérif. les compare.
many-wait-in-ring = Les rangs { $ranks } attendent dans { $function }, ligne { $line }, chacun le suivant dans un anneau : { $ring }.
many-would-wait-in-ring = Les rangs { $ranks } attendraient dans { $function }, ligne { $line }, chacun le suivant dans un anneau : { $ring }.
call-likewise = { $count ->
    [1] Le rang { $ranks } fait
   *[other] Les rangs { $ranks } font
} le même appel que le rang { $rank }.
waits-grouped = les rangs qui attendent de la même façon sont dessinés ensemble

fact-rounds-cut = les tours suivants n’ont pas été enregistrés
algorithm-default = Par défaut
algorithm-scatter-allgather-idea = Scatter puis allgather : la racine distribue le tampon en morceaux, que les rangs échangent ensuite.
algorithm-rabenseifner-idea = Algorithme de Rabenseifner : chaque rang combine un morceau du tampon, puis les morceaux sont rassemblés.
algorithm-recursive-halving-idea = Division récursive : à chaque tour, un rang donne la moitié de ce qu’il a à un partenaire et combine l’autre moitié.
algorithm-bruck-idea = Algorithme de Bruck : les blocs sont relayés par paquets, vers un rang deux fois plus éloigné à chaque tour.
